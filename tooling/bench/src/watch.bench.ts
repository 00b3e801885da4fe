import { spawn, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { XTRAIN_BIN } from "@x/testkit/cli";
import { type Comparison, median } from "./benchmark.js";
import { writeRlLog } from "./report/generate-logs.js";
import { writeRunFolder } from "./watch/write-run-folder.js";

const KEY_PRESSES = 300;
const helper = (name: string): string => join(import.meta.dirname, "watch", name);
const slowest = (ms: number[]): number =>
  ms.toSorted((a, b) => a - b)[Math.floor(0.95 * ms.length)] ?? Number.NaN;

/** The built `xtrain watch` on a 160x48 screen. */
function watch(log: string) {
  const child = spawn(process.execPath, ["--import", helper("as-terminal.js"), XTRAIN_BIN, "watch", log], {
    env: {},
  });
  const stderr = text(child.stderr);
  let onFrame = (_frame: string): void => {};
  child.stdout.setEncoding("utf8").on("data", (frame) => onFrame(frame));
  const died = stderr.then((said) => Promise.reject(new Error(`xtrain watch ended:\n${said}`)));
  died.catch(() => {});
  const shows = (wanted: string | RegExp) =>
    new Promise<void>((resolve, reject) => {
      onFrame = (frame) =>
        (typeof wanted === "string" ? frame.includes(wanted) : wanted.test(frame)) && resolve();
      died.catch(reject);
    });
  return {
    shows,
    async msToShow(key: string, wanted: string): Promise<number> {
      const from = performance.now();
      child.stdin.write(key);
      await shows(wanted);
      return performance.now() - from;
    },
    async quitForPeakMb(): Promise<number> {
      child.stdin.end("q");
      return Number(await stderr) / 1024;
    },
  };
}

async function keyPresses(dir: string): Promise<Comparison[]> {
  // Both start with a full buffer and a curve to draw.
  const line = (at: number) =>
    at % 30 === 0
      ? `step ${at / 30 + 1}/1000000 loss=${1 + 30 / (at + 30)}\n`
      : `INFO [engine] request finished: prompt_tokens=512 completion_tokens=188 cache_hit=0.93 id=${at}\n`;
  const [idle, busy] = ["idle.log", "busy.log"].map((name) => {
    writeFileSync(join(dir, name), Array.from({ length: 30_000 }, (_, at) => line(at)).join(""));
    return { ui: watch(join(dir, name)), ms: [] as number[] };
  });
  if (!idle || !busy) return [];
  await Promise.all([idle.ui.shows("at step 1000 of"), busy.ui.shows("at step 1000 of")]);
  const flood = spawn(process.execPath, [helper("flood.js"), join(dir, "busy.log")]);
  await busy.ui.shows(/at step 1[1-9]\d\d of/);
  for (let press = 0; press < KEY_PRESSES; press++) {
    const [key, wanted] = press % 2 === 0 ? ["5", "[5 Log]"] : ["1", "[1 Overview]"];
    for (const { ui, ms } of [idle, busy]) {
      // Uneven pauses, so that keys fall at every phase of polling and drawing.
      await setTimeout(10 + ((press * 7) % 31));
      ms.push(await ui.msToShow(key, wanted));
    }
  }
  flood.kill();
  await Promise.all([idle.ui.quitForPeakMb(), busy.ui.quitForPeakMb()]);
  return Object.entries({ median, "95th percentile": slowest }).map(([name, pick]) => ({
    what: `a key press at 10,000 lines a second, ${name}`,
    unit: "ms",
    ours: pick(busy.ms),
    peer: { name: "an idle log", value: pick(idle.ms) },
    atMost: 3,
  }));
}

/** A search with no match, key presses while it runs again, and the peak memory of all that. */
async function search(
  log: string,
  bytes: number,
  pattern: string,
): Promise<{ rows: Comparison[]; peakMb: number }> {
  const lastStep = writeRlLog(log, bytes, "slime");
  const ui = watch(log);
  await ui.shows(`after step ${lastStep}`);
  async function press(count: number): Promise<number[]> {
    const ms: number[] = [];
    for (let at = 0; at < count; at++) {
      await setTimeout(at % 7);
      ms.push(await (at % 2 === 0 ? ui.msToShow("5", "[5 Log]") : ui.msToShow("1", "[1 Overview]")));
    }
    return ms;
  }
  const idle = await press(40);
  const searchMs = await ui.msToShow(`/${pattern}\r`, "No line matches");
  await ui.msToShow("n", "Searching for");
  const busy = await press(40);
  const peakMb = await ui.quitForPeakMb();
  const from = performance.now();
  spawnSync("grep", ["-ciE", pattern, log]);
  const grep = { name: "grep -ciE", value: (performance.now() - from) / 1000 };
  const rows = [
    { what: `a search of ${bytes / 1e6} MB for ${pattern}`, unit: "s", ours: searchMs / 1000, peer: grep },
    {
      what: "a key press during that search, 95th percentile",
      unit: "ms",
      ours: slowest(busy),
      peer: { name: "no search", value: slowest(idle) },
    },
  ];
  return { rows, peakMb };
}

async function runFolderPeakMb(dir: string, steps: number): Promise<number> {
  writeRunFolder(dir, steps);
  const ui = watch(dir);
  await ui.shows(`reached step ${steps}`);
  return ui.quitForPeakMb();
}

export async function run(): Promise<Comparison[]> {
  const dir = mkdtempSync(join(tmpdir(), "xtrain-bench-"));
  try {
    const keys = await keyPresses(dir);
    // The worst case: with no word to look for, every line is masked before it is matched.
    const small = await search(join(dir, "train.log"), 100e6, "[xz]{40}");
    const large = await search(join(dir, "train.log"), 1000e6, "shard-[0-9]+ (lost|gone)");
    const peer = { name: "a 100 MB log", value: small.peakMb };
    rmSync(join(dir, "train.log"));
    // Statistics are exact up to 100,000 steps, so memory may grow until then.
    const short = { name: "102,000 steps", value: await runFolderPeakMb(join(dir, "run"), 102_000) };
    const long = await runFolderPeakMb(join(dir, "run"), 510_000);
    return [
      ...keys,
      ...small.rows,
      ...large.rows,
      { what: "peak memory on a 1 GB log", unit: "MB", ours: large.peakMb, peer, atMost: 1.5 },
      {
        what: "peak memory on a 1 GB run folder of 510,000 steps",
        unit: "MB",
        ours: long,
        peer: short,
        atMost: 1.5,
      },
    ];
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
