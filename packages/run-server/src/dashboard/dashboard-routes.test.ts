import { createHash } from "node:crypto";
import { appendFileSync } from "node:fs";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";
import { start, stepLines, until } from "../../test/setup.js";

it("serves one page, whose policy allows its own script and styles and nothing else", async () => {
  const response = await fetch((await start()).url);
  const page = await response.text();
  const hashOf = (tag) => {
    const [, text] = new RegExp(`<${tag}>(.*?)</${tag}`, "is").exec(page);
    return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
  };
  expect(response.headers.get("content-security-policy")).toBe(
    `default-src 'none'; script-src ${hashOf("script")}; connect-src 'self'; style-src ${hashOf("style")}; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
  );
});

it("refuses a browser with a page, and a script with JSON", async () => {
  const { url } = await start({ token: "right" });
  const ask = (accept) => fetch(url, { headers: { accept, authorization: "Bearer wrong" } });
  const [page, json] = [await ask("text/html,*/*"), await ask("*/*")];
  expect([page.status, page.headers.get("www-authenticate")]).toEqual([
    401,
    expect.stringContaining("Basic"),
  ]);
  expect(await page.text()).toMatch(/<h1>The token is missing or wrong<.*XTRAIN_SIDECAR_TOKEN/);
  expect((await json.json()).message).toContain("XTRAIN_SIDECAR_TOKEN");
});

it("explains a link whose token is wrong, and asks for no password", async () => {
  const { url } = await start({ procDir: tempDir() });
  const response = await fetch(`${url}/?token=old`, { headers: { accept: "text/html" } });
  expect(response.headers.get("www-authenticate")).toBe('Bearer realm="xtrain"');
  expect(await response.text()).toContain("<p>Open the link that the server printed");
});

it("shows a stall wherever it shows the run, until the next step", async () => {
  const cwd = tempDir({ "a.log": stepLines(1, 5) });
  const server = await start({ cwd, tail: ["a.log"], run: "job", stallAfterMs: 600_000 });
  const signs = async () => [
    (await server.get("/api/runs"))[0].stalled,
    (await server.get("/api/runs/job/report")).stall?.step === 5,
    (await server.scrape()).includes('xtrain_run_stalled{run="job"} 1'),
  ];
  expect(await signs()).toEqual(Array(3).fill(false));
  server.skip(700_000);
  await until(async () => expect(await signs()).toEqual(Array(3).fill(true)));
  await until(() => expect(server.count("alerts")).toBe(1));
  appendFileSync(server.path("a.log"), stepLines(6, 6));
  await until(async () => expect(await signs()).toEqual(Array(3).fill(false)));
});
