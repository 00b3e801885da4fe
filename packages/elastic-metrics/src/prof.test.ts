import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { tempDir } from "@x/testkit/temp-dir";
import { beforeEach, describe, expect, it } from "vitest";
import { configure, getStream, prof, profile, resetMetrics, setMetricOptions } from "./index.js";

let now;
const flush = () => getStream("tp_elastic").flush();
const outcome = (name, ms) => ({ [`work.${name}`]: 1, "work.duration.ms": ms });

beforeEach(() => {
  resetMetrics();
  now = 0;
  setMetricOptions({ monotonicClock: () => now, onWarning() {} });
});

it("keeps a sync function sync, with its this, arguments, name and length", () => {
  function work(a, b) {
    return this.base + a + b;
  }
  const profiled = prof(work);
  expect([profiled.call({ base: 1 }, 2, 3), profiled.name, profiled.length]).toEqual([6, "work", 2]);
  expect(flush()).toEqual(outcome("success", 0));
});

it.each(["success", "failure"])("leaves a lazy query to its caller, and records its %s", async (end) => {
  class Query {
    #filters = [];
    runs = 0;
    where(filter) {
      this.#filters.push(filter);
      return this;
    }
    // biome-ignore lint/suspicious/noThenProperty: query builders are thenables
    then(onValue, onError) {
      this.runs++;
      now++;
      return Promise[end === "success" ? "resolve" : "reject"](this.#filters).then(onValue, onError);
    }
  }
  const query = prof(function work() {
    return new Query();
  })();
  expect([query.runs, flush()]).toEqual([0, {}]);
  const [settled] = await Promise.allSettled([query.where("done")]);
  expect(end === "success" ? settled.value : settled.reason).toEqual(["done"]);
  expect([query.runs, Object.hasOwn(query, "then"), flush()]).toEqual([1, false, outcome(end, 1000)]);
});

it("records an async function when it settles", async () => {
  const result = prof(async function work() {
    await null;
    return ++now;
  })();
  expect(flush()).toEqual({});
  expect(await result).toBe(1);
  expect(flush()).toEqual(outcome("success", 1000));
});

it("hands back a promise that carries more than its result", async () => {
  const promise = Object.assign(Promise.resolve(1), { cancel() {} });
  expect(prof(() => promise, { key: "work" })()).toBe(promise);
  await promise;
  expect(flush()).toEqual(outcome("success", 0));
});

function* steps(fail) {
  yield ++now;
  yield ++now;
  if (fail) throw new Error("boom");
}

async function* asyncSteps(fail) {
  yield* steps(fail);
}

describe.each([steps, asyncSteps])("the generator $name", (generate) => {
  const work = prof(generate, { key: "work" });

  it("is recorded when iteration ends", async () => {
    for await (const _ of work(false)) expect(flush()).toEqual({});
    expect(flush()).toEqual(outcome("success", 2000));
  });

  it("succeeds when the loop is left early", async () => {
    for await (const _ of work(false)) break;
    expect(flush()).toEqual(outcome("success", 1000));
  });

  it("fails when it throws part of the way", async () => {
    const drain = async () => {
      for await (const _ of work(true));
    };
    await expect(drain()).rejects.toThrow("boom");
    expect(flush()).toEqual(outcome("failure", 2000));
  });
});

it.each([undefined, "stop", AbortSignal.abort().reason])(
  "counts a thrown %s as a failure and passes it on, even past a throwing handler",
  async (thrown) => {
    configure({ emit: () => JSON.parse("") });
    const work = prof(function work() {
      throw thrown;
    });
    await expect(async () => work()).rejects.toBe(thrown);
    expect(flush()).toEqual(outcome("failure", 0));
  },
);

it("takes durations from the monotonic clock, and carries its interval", () => {
  const seen = [];
  configure({ emit: (metric) => seen.push(metric) });
  setMetricOptions({ wallClock: () => 5000 - 3600 * now });
  prof(() => now++, { key: "work", group: "g", intervalMs: 250 })();
  expect(seen[1]).toEqual({
    timestamp: 1400,
    groupName: "g",
    name: "work.duration.ms",
    value: 1000,
    intervalMs: 250,
  });
});

it("names a function that has no name", () => {
  prof(() => {})();
  profile("g")(() => {})();
  profile(() => {}, "g")();
  for (const means of [flush(), getStream("g").flush()])
    expect(means).toHaveProperty(["anonymous.success"], 1);
});

it("refuses to decorate anything but a method", () => {
  expect(() => prof(undefined, { kind: "field", name: "x" })).toThrow("only a method can be decorated");
  expect(() => prof({}, "x", { get() {} })).toThrow("only a function or a method can be profiled");
});

const DECORATED = `
  import { configure, prof, profile } from ${JSON.stringify(fileURLToPath(new URL("../dist/index.js", import.meta.url)))};
  const seen: string[] = [];
  configure({ emit: ({ groupName, name }) => name.endsWith(".ms") || seen.push(groupName + " " + name) });
  class Trainer {
    base = 1;
    @prof step(size: number): number { return this.base + size; }
    @prof({ group: "io" }) async save(): Promise<void> { throw new Error("full"); }
    @prof static load(): void {}
    @profile("old") evaluate(): void {}
    @profile() close(): void {}
  }
  class LoraTrainer extends Trainer {
    @prof override step(size: number): number { return super.step(size); }
  }
  const trainer = new LoraTrainer();
  const stepped: number = prof((size: number) => trainer.step(size), { key: "loop" })(2);
  await trainer.save().catch(() => {});
  const { load } = LoraTrainer;
  load();
  trainer.evaluate();
  trainer.close();
  console.log(JSON.stringify([stepped, ...seen]));`;

it.each([false, true])("type-checks and runs as a decorator with experimentalDecorators %s", (legacy) => {
  const compilerOptions = {
    strict: true,
    target: "es2022",
    module: "nodenext",
    experimentalDecorators: legacy,
  };
  const cwd = tempDir({ "main.mts": DECORATED, "tsconfig.json": JSON.stringify({ compilerOptions }) });
  const node = (file) => execFileSync(process.execPath, [file], { cwd, encoding: "utf8" });
  node(join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin/tsc"));
  expect(JSON.parse(node("main.mjs"))).toEqual([
    3,
    "tp_elastic Trainer.step.success",
    "tp_elastic LoraTrainer.step.success",
    "tp_elastic loop.success",
    "io Trainer.save.failure",
    "tp_elastic Trainer.load.success",
    "old evaluate.success",
    "torchelastic close.success",
  ]);
});
