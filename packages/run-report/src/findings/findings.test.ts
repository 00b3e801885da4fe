import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { FAULTS, withFault } from "@x/testkit/simulated-faults";
import { eventsOfSimulation, simulateTraining } from "@x/testkit/simulated-training";
import { describe, expect, it } from "vitest";
import { createRunAnalysis } from "../create-run-analysis.js";
import { RULES } from "./findings.js";

function findingsOf(simulation) {
  const analysis = createRunAnalysis();
  for (const event of eventsOfSimulation(simulation)) analysis.add(event);
  return analysis.report().findings;
}

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const warningsOf = (simulation) => findingsOf(simulation).filter(({ severity }) => severity !== "info");

describe.each(["sft", "rl"])("a healthy %s run", (kind) => {
  it("gets no warning", () => {
    expect(seeds(100).flatMap((seed) => warningsOf(simulateTraining(kind, seed)))).toEqual([]);
  });

  it("gets none while it has only begun", () => {
    for (const length of [1, 2, 5, 12, 25]) {
      const runs = seeds(30).map((seed) => simulateTraining(kind, seed, 100));
      expect(runs.flatMap(({ steps }) => warningsOf({ kind, steps: steps.slice(0, length) }))).toEqual([]);
    }
  });

  it("gets none in a long run", () => {
    expect(warningsOf(simulateTraining(kind, 2, 21_000))).toEqual([]);
  });
});

it.each(FAULTS)("finds, with evidence and advice: $name", (fault) => {
  const found = seeds(20).flatMap((seed) =>
    findingsOf(withFault(simulateTraining(fault.kind, seed, 200), fault)).filter(({ id }) =>
      fault.ids.includes(id),
    ),
  );
  expect(found.length).toBeGreaterThanOrEqual(16);
  for (const { summary, advice, evidence, costSeconds = 0 } of found) {
    expect(`${summary} ${advice}`).not.toMatch(/undefined|Infinity|NaN (?:s|ms)|NaNh/);
    expect(evidence[0].line).toBeGreaterThan(100);
    expect(costSeconds).toBeGreaterThanOrEqual(0);
  }
});

describe("each rule", () => {
  const root = join(import.meta.dirname, "..");
  const files = readdirSync(root, { recursive: true }).filter((name) => name.endsWith(".ts"));
  const textOf = (name) => readFileSync(join(root, name), "utf8");
  const tests = files
    .filter((name) => name.endsWith(".test.ts"))
    .map(textOf)
    .join();
  const ruleFiles = files.filter(
    (name) => !name.endsWith(".test.ts") && /^export const \w+: Rule\b/m.test(textOf(name)),
  );

  it("has a file that this test finds", () => {
    expect(ruleFiles.flatMap((name) => textOf(name).match(/^export const \w+: Rule\b/gm))).toHaveLength(
      RULES.length,
    );
  });

  it.each(ruleFiles)("in %s is listed, documented and tested", async (name) => {
    const text = textOf(name);
    const exported = await import(join(root, name));
    for (const [, rule] of text.matchAll(/^export const (\w+): Rule\b/gm))
      expect(RULES).toContain(exported[rule]);
    const ids = [...text.matchAll(/\bid: (?:.+ \? )?"([\w-]+)"(?: : "([\w-]+)")?/g)].flatMap(([, ...found]) =>
      found.filter(Boolean),
    );
    expect(ids).not.toEqual([]);
    expect(new Set(exported.docs().map(({ id }) => id))).toEqual(new Set(ids));
    expect(ids.filter((id) => !new RegExp(`["'.]${id}\\b`).test(tests + JSON.stringify(FAULTS)))).toEqual([]);
  });
});
