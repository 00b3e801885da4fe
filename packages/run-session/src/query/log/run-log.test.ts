import { appendFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { corpusPath } from "@x/testkit/corpus";
import { tempDir } from "@x/testkit/temp-dir";
import { replayedFolder, torchrunRuns } from "@x/testkit/torchrun-corpus";
import { expect, it } from "vitest";
import { LineIndex } from "./line-index.js";
import { fileBytes } from "./log-bytes.js";
import { RunLog } from "./run-log.js";

function open(files) {
  const dir = tempDir(files);
  const logs = Object.keys(files).map((name) => fileBytes(join(dir, name)));
  return { log: new RunLog(() => logs), path: (name) => join(dir, name) };
}
const numbers = ({ lines }) => lines.map(({ line }) => line);
const texts = ({ lines }) => lines.map(({ text }) => text);
const LONG = Array.from(
  { length: 30_000 },
  (_, at) => `[rank${at % 4}]: read shard-${(at + 1) % 10_000}.`,
).join("\n");

it.each([
  ["plain", LONG],
  ["gzip", gzipSync(LONG)],
  ["UTF-16", Buffer.from(`\ufeff${LONG.replaceAll("\n", "\r\n")}`, "utf16le")],
])("searches and pages all of a %s log, to its unfinished last line", async (_, bytes) => {
  const { log } = open({ "a.log": bytes });
  expect(await log.page({ q: "SHARD-502." })).toMatchObject({
    lines: [{ line: 502, match: [14, 24] }, { line: 10_502 }, { line: 20_502 }],
    more: false,
  });
  expect(numbers(await log.page({ q: "shard-0." }))).toEqual([10_000, 20_000, 30_000]);
  expect(numbers(await log.page({ line: 17_000, limit: 3 }))).toEqual([16_999, 17_000, 17_001]);
  expect(numbers(await log.page({ from: 29_999 }))).toEqual([29_999, 30_000]);
  expect(numbers(await log.page({ to: 9000, limit: 2 }))).toEqual([8999, 9000]);
  expect(await log.files()).toMatchObject([{ firstLine: 1, lastLine: 30_000 }]);
});

it("finds the next match and the one before, with a pattern, a case, a rank and context", async () => {
  const { log } = open({ "a.log": LONG });
  const q = "shard-502.";
  expect(await log.page({ q, from: 503, limit: 1 })).toMatchObject({ lines: [{ line: 10_502 }], more: true });
  expect(numbers(await log.page({ q, to: 20_501, backward: true, limit: 1 }))).toEqual([10_502]);
  expect(numbers(await log.page({ q: "SHARD-502", matchCase: true }))).toEqual([]);
  expect(numbers(await log.page({ q: ".*shard-50[12]\\.$", regex: true, to: 9999 }))).toEqual([501, 502]);
  expect(numbers(await log.page({ rank: 2, limit: 3 }))).toEqual([3, 7, 11]);
  // The first block of a search ends at line 500.
  const { lines } = await log.page({ q: "shard-500.", context: 1, limit: 1 });
  expect(lines.map(({ line, match }) => [line, !!match])).toEqual([
    [499, false],
    [500, true],
    [501, false],
  ]);
});

it("goes on from a search's cursor through several files, and then follows them", async () => {
  const { log, path } = open({ "rank0.log": "a1\nb\na2\na3\n", "rank1.log": "a4\n" });
  const first = await log.page({ q: "a", limit: 2 });
  const rest = await log.page({ q: "a", cursor: first.cursor });
  appendFileSync(path("rank0.log"), "b\na5\n");
  const later = await log.page({ q: "a", cursor: rest.cursor });
  expect([first, rest, later].map(texts)).toEqual([["a1", "a2"], ["a3", "a4"], ["a5"]]);
  expect(texts(await log.page({ rank: 1 }))).toEqual(["a4"]);
  await expect(log.page({ line: 1 })).rejects.toThrow("needs a file");
});

it("cannot be used to guess a secret, even one on the line under its name", async () => {
  const { log } = open({
    "a.log": `${"x\n".repeat(499)}api_key:\n  value: hunter2Zq7x\nHF_TOKEN=\x1b[1mabcdef123\x1b[0m\n`,
  });
  for (const q of ["hunter", "TOKEN=a"]) expect(numbers(await log.page({ q }))).toEqual([]);
  expect(numbers(await log.page({ q: "(?<=TOKEN=)[a-f]|Zq", regex: true, from: 501 }))).toEqual([]);
  expect(texts(await log.page({ q: "HF_TOKEN" }))).toEqual(["HF_TOKEN=***"]);
});

it("finds a message that a progress bar was drawn over", async () => {
  const { log } = open({
    "a.log": "\r 1%|  | 1/99 [00:01<01:38,  1.00s/it]slow disk\r 2%|  | 2/99 [00:02<01:37,  1.00s/it]\n",
  });
  expect(numbers(await log.page({ q: "slow disk" }))).toEqual([1]);
});

it.each([
  [{ q: "(a+)+$", regex: true }, "takes too long"],
  [{ q: "(", regex: true }, "not a regular expression"],
  [{ q: "a".repeat(1001) }, "1000 characters"],
  [{ q: "a", limit: 5001 }, "5000 matches"],
])("refuses a search that is wrong or too much: %#", async (query, message) => {
  await expect(open({ "a.log": `${"a".repeat(99)}!\n` }).log.page(query)).rejects.toThrow(message);
});

it("reads a log again that was written anew or rotated", async () => {
  const { log, path } = open({ "a.log": "one\ntwo\n" });
  await log.page();
  writeFileSync(path("a.log"), "a longer line\n");
  expect(texts(await log.page())).toEqual(["a longer line"]);
  renameSync(path("a.log"), path("a.log.1"));
  writeFileSync(path("a.log"), "next\n");
  expect((await log.page()).lines.at(-1)).toMatchObject({ line: 2, text: "next" });
});

it("finds the same lines for an asker whom it trusts", async () => {
  const record = (stream, flag, text) => `2026-01-02T03:04:05.000000Z ${stream} ${flag} ${text}\n`;
  const filler = record("stdout", "F", "nothing to see").repeat(1500);
  const odd = [
    record("stdout", "F", "\x1b[1mWARN\x1b[0mING coloured"),
    record("stdout", "P", "split sha") + record("stderr", "F", "between") + record("stdout", "F", "rd-7"),
    record("stdout", "F", "HF_TOKEN=abc123 \x07bell color"),
    record("stdout", "P", "unfinished"),
  ];
  const { log, path } = open({ "a.log": filler + odd.join(filler) });
  const skimming = new RunLog(() => [fileBytes(path("a.log"))], { isTrusted: true });
  const patterns = [
    "warning",
    "absent|shard-\\d",
    "colou?r$",
    "(absent)?bell",
    "\\x62ell",
    "TOKEN=\\*+",
    "[|]?unfinished",
  ];
  for (const query of [{ q: "\\x07" }, ...patterns.map((q) => ({ q, regex: true }))]) {
    const { lines } = await log.page(query);
    expect(lines, query.q).toHaveLength(1);
    expect((await skimming.page(query)).lines).toEqual(lines);
  }
  expect((await skimming.page({ q: "abc123" })).lines).toEqual([]);
});

it("reads a container's records as lines, however far into its log they are", async () => {
  const records = Array.from(
    { length: 9000 },
    (_, at) => `2026-01-02T03:04:05.000000Z stdout F line ${at + 1}\n`,
  );
  const { log } = open({ "a.log": records.join("") });
  expect(texts(await log.page({ line: 7000, limit: 2 }))).toEqual(["line 6999", "line 7000"]);
  expect((await log.page({ q: "stdout" })).lines).toEqual([]);
});

it.each(torchrunRuns())(
  "finds in the recorded run %s every record and error that its job printed",
  async (run) => {
    const printed =
      readFileSync(corpusPath("torchrun", run, "raw.log"), "utf8").match(/'loss': |Error\b/g) ?? [];
    const log = new RunLog(() => [fileBytes(join(replayedFolder(run), "output.log"))]);
    const found = texts(
      await log.page({ q: "'loss': |Error\\b", regex: true, matchCase: true, limit: 5000 }),
    );
    expect(found.join("\n").match(/'loss': |Error\b/g) ?? []).toEqual(printed);
  },
);

it("searches all of a long line, and shows its start and the part that matched", async () => {
  const long = `[rank1]: ${"x ".repeat(30_000)}needle password=hunter2, ${"y ".repeat(30_000)}end`;
  const { log } = open({ "a.log": `one\n${long}\n${long}` });
  for (const query of [
    { q: "needle", rank: 1 },
    { q: "n.{4}e\\b", regex: true },
  ]) {
    const { lines } = await log.page(query);
    expect(lines.map(({ text, match }) => text.slice(...match))).toEqual(["needle", "needle"]);
    expect(lines[0].text).toMatch(/^\[rank1\]: [x ]+… [x ]+needle password=\*\*\*, [y ]+…\[truncated\]$/);
    expect(lines[0].text.length).toBeLessThan(8100);
  }
  expect(numbers(await log.page({ q: "y end$", regex: true }))).toEqual([2, 3]);
  expect(numbers(await log.page({ q: "hunter" }))).toEqual([]);
});

it("passes over lines for an asker whom it does not trust only if they hold no secret", async () => {
  const filler = "nothing to see\n".repeat(9000);
  const { path } = open({ "a.log": `${filler}password:\n  hunter2\n${filler}` });
  const index = new LineIndex(fileBytes(path("a.log")));
  await index.catchUp();
  const mayHold = (first, last) => index.mayHold(/absent/, first, last, {});
  for (const _ of ["first", "again"])
    expect([await mayHold(1, 500), await mayHold(501, 900), await mayHold(800, 9002)]).toEqual([
      false,
      false,
      true,
    ]);
  writeFileSync(path("a.log"), `password=hunter2\n${filler}`);
  await index.catchUp();
  expect(await mayHold(1, 500)).toBe(true);
});
