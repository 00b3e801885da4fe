import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { XTRAIN_BIN } from "@x/testkit/cli";
import { findPeer } from "@x/testkit/peers";
import { getJson, type ServerProcess, spawnServer } from "@x/testkit/sidecar";
import { probeLine, writeProbedRun } from "@x/testkit/simulated-probe";
import { type Browser, chromium } from "playwright-core";
import { type Benchmark, type Comparison, takeTurns } from "./benchmark.js";

const SETTINGS = 100;

/** Noise is what suits a chart worst: thinning keeps all of it, and each stroke is long. */
function writeRun(dir: string, index: number, steps: number): void {
  const printed = Array.from({ length: steps }, (_, at): [number, string] => {
    const [loss, norm] = [1 + 100 / (at + 50) + Math.random() / 5, 1 + Math.random()];
    return [
      at + 1,
      `step ${at + 1}/${steps} loss=${loss.toFixed(5)} grad_norm=${norm.toFixed(4)} lr=${1e-4 * (1 + index)}`,
    ];
  });
  const values = Object.fromEntries(
    Array.from({ length: SETTINGS }, (_, at) => [
      `args.option_${at}`,
      at < 10 ? index % (at + 2) : "the same in all",
    ]),
  );
  const lines = [
    probeLine(0, "process", { pid: 1, rank: 0, host: "n" }),
    probeLine(0, "settings", { pid: 1, values }),
  ];
  writeProbedRun(dir, { lines, printed, seconds: steps + 1, json: { name: `run-${index}` } });
}

/** Gives the address of a server that has read all its runs, and their ids. */
async function serve(
  root: string,
  servers: ServerProcess[],
  count: number,
  steps: number,
): Promise<[url: string, ids: string[]]> {
  const cwd = mkdtempSync(join(root, "runs-"));
  for (let index = 0; index < count; index++)
    writeRun(join(cwd, ".xtrain", "runs", `run-${index}`), index, steps);
  const server = spawnServer([], { cwd, command: [XTRAIN_BIN, "serve"] });
  servers.push(server);
  const url = await server.url;
  for (;;) {
    await setTimeout(3000);
    const runs: { id: string; status: string }[] = await getJson(`${url}/api/runs`);
    if (runs.filter(({ status }) => status === "succeeded").length === count)
      return [url, runs.map(({ id }) => id)];
  }
}

/** From the start of the navigation to the first frame after `selector` is there and nothing is loading. */
async function timeToUse(browser: Browser, address: string, selector: string): Promise<number> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  try {
    await page.addInitScript(`window.usable = new Promise((resolve) => requestAnimationFrame(function look() {
      const inView = (each) => each.getBoundingClientRect().top < innerHeight;
      const isReady = document.querySelector(${JSON.stringify(selector)}) && ![...document.querySelectorAll("[aria-busy=true]")].some(inView);
      requestAnimationFrame(isReady ? () => resolve(performance.now()) : look);
    }))`);
    await page.goto(address);
    return await page.evaluate<number>("window.usable");
  } finally {
    await page.close();
  }
}

export const run: Benchmark = async () => {
  const executablePath = findPeer("chromium");
  if (!executablePath) return [];
  const root = mkdtempSync(join(tmpdir(), "xtrain-bench-"));
  const servers: ServerProcess[] = [];
  const browser = await chromium.launch({ executablePath });
  try {
    const [small, [id]] = await serve(root, servers, 1, 200);
    const [many] = await serve(root, servers, 1000, 20);
    const [long, ids] = await serve(root, servers, 20, 100_000);
    const pages = {
      small: () => timeToUse(browser, `${small}/#run/${id}`, "[data-chart=loss] canvas"),
      table: () => timeToUse(browser, `${many}/`, "table[aria-rowcount='1001'] tbody a"),
      overlay: () => timeToUse(browser, `${long}/#compare/${ids.join("/")}`, "[data-chart=loss] canvas"),
    };
    // The browser's own first page is slow, whatever it shows.
    await pages.small();
    const [first, usual] = [await takeTurns(pages, 1), await takeTurns(pages)];
    const names = { table: "the table of 1,000 runs", overlay: "an overlay of 20 runs of 100,000 steps" };
    return (["table", "overlay"] as const).flatMap((page): Comparison[] => {
      const peer = { name: "a page with one small run", value: usual.small };
      return [
        { what: names[page], unit: "ms", ours: usual[page], peer, atMost: 2 },
        { what: `${names[page]}, the first time`, unit: "ms", ours: first[page], peer },
      ];
    });
  } finally {
    await browser.close();
    for (const server of servers) await server.stop("SIGKILL");
    rmSync(root, { recursive: true });
  }
};
