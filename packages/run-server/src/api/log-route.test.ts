import { appendFileSync } from "node:fs";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";
import { OUT_OF_MEMORY, start, stepLines, until } from "../../test/setup.js";

const texts = ({ lines }) => lines.map(({ line, text }) => `${line} ${text}`);

it("gives the last lines, those after a cursor, and those around one", async () => {
  const server = await start({
    cwd: tempDir({ "a.log": "a\r\n\x1b[31mb\x1b[0m\nHF_TOKEN=abcdef123\nd\n\r 1%|\r 2%|" }),
    tail: ["a.log"],
    run: "r",
  });
  const last = await server.get("/api/runs/r/log?limit=3");
  expect(texts(last)).toEqual(["2 b", "3 HF_TOKEN=***", "4 d"]);
  expect(last.unfinished).toEqual([{ file: server.path("a.log"), line: 5, text: " 2%|", timeMs: null }]);

  appendFileSync(server.path("a.log"), "\r100%|\nf\ng\n");
  await until(() => expect(server.count("chunks")).toBe(2));
  const next = await server.get(`/api/runs/r/log?limit=2&cursor=${last.cursor}`);
  expect(texts(next)).toEqual(["5 100%|", "6 f"]);
  const rest = await server.get(`/api/runs/r/log?cursor=${next.cursor}`);
  expect(texts(rest)).toEqual(["7 g"]);
  expect(await server.get(`/api/runs/r/log?cursor=${rest.cursor}`)).toMatchObject({
    lines: [],
    cursor: rest.cursor,
  });
  expect(texts(await server.get(`/api/runs/r/log?file=${server.path("a.log")}&line=2&limit=3`))).toEqual([
    "1 a",
    "2 b",
    "3 HF_TOKEN=***",
  ]);
});

it("pages through several files without losing or repeating a line", async () => {
  const server = await start({
    cwd: tempDir({ "a.log": "a1\na2\na3\n", "b.log": "b1\nb2\n" }),
    tail: ["*.log"],
    run: "r",
  });
  const seen = [];
  for (let cursor = "c", pages = 0; pages < 4; pages++) {
    const page = await server.get(`/api/runs/r/log?limit=2&cursor=${cursor}`);
    seen.push(...page.lines.map(({ text }) => text));
    cursor = page.cursor;
  }
  expect(seen).toEqual(["a1", "a2", "a3", "b1", "b2"]);
});

it.each([
  ["r/log?limit=0", 400],
  ["r/log?cursor=zz", 400],
  ["r/log?file=nope", 404],
  ["x/log", 404],
  ["x/report", 404],
])("refuses %s", async (path, status) => {
  const server = await start({ cwd: tempDir({ "a.log": "a\n" }), tail: ["a.log"], run: "r" });
  expect((await fetch(`${server.url}/api/runs/${path}`)).status).toBe(status);
});

it.each(["le", "be"])("shows a log in UTF-16%s with CRLF as its text", async (order) => {
  const encode = (text) =>
    order === "le" ? Buffer.from(text, "utf16le") : Buffer.from(text, "utf16le").swap16();
  const cwd = tempDir({ "a.log": encode("\ufeffé one\r\ntwo\r\n") });
  const server = await start({ cwd, tail: ["a.log"], run: "r" });
  appendFileSync(server.path("a.log"), encode("three\r\n✓ four\r\n"));
  await until(() => expect(server.count("chunks")).toBe(2));
  const page = await server.get("/api/runs/r/log");
  expect([texts(page), page.unfinished]).toEqual([["1 é one", "2 two", "3 three", "4 ✓ four"], []]);
  expect(texts(await server.get("/api/runs/r/log?limit=1"))).toEqual(["4 ✓ four"]);
});

it("numbers lines as evidence does, where some end in a bare CR", async () => {
  const server = await start({ cwd: tempDir({ "a.log": "" }), tail: ["a.log"], run: "r" });
  const chatter = "loading a shard\n".repeat(3000);
  for (const [at, text] of [
    stepLines(1, 9).replaceAll("\n", "\r"),
    chatter,
    chatter,
    OUT_OF_MEMORY,
  ].entries()) {
    appendFileSync(server.path("a.log"), text);
    await until(() => expect(server.count("chunks")).toBe(at + 1));
  }
  const [{ file, line, text }] = (await server.report()).failure.evidence;
  expect(line).toBe(6012);
  expect(texts(await server.get(`/api/runs/r/log?file=${file}&line=${line}&limit=1`))).toEqual([
    `${line} ${text}`,
  ]);
});
