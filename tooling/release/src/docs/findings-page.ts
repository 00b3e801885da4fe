import { readFileSync } from "node:fs";
import { join } from "node:path";
import { listFiles } from "../list-files.js";
import { REPO } from "../workspace.js";
import { code, contents, generatedPage, table } from "./generated-page.js";

/** `FindingDoc`, which `@x/run-report` does not export. */
type Doc = Record<"id" | "topic" | "says" | "when" | "severity", string> & { cost?: string };

const SOURCE = join(REPO, "packages/run-report/src");

const TOPICS = {
  Time: "Step time is the trainer's own if it prints one. Otherwise it comes from the clock, without saves, evaluations and stalls.",
  Curves:
    "A change must also stand out from the curve's own noise, which takes 10 to 15 records. A change that you meant, such as a curriculum's harder stage, is reported too.",
  "Ranks, GPUs and disks": "These need [`xtrain run`](probe.md).",
  "The log": "These say when the report rests on an incomplete or shared log.",
};

async function readDocs(): Promise<Doc[]> {
  const files = listFiles(SOURCE)
    .map((file) => join(SOURCE, file))
    .filter((path) => /^export const docs\b/m.test(readFileSync(path, "utf8")));
  const modules: { docs(): Doc[] }[] = await Promise.all(files.map((path) => import(path)));
  return modules.flatMap(({ docs }) => docs()).sort((a, b) => a.id.localeCompare(b.id, "en"));
}

export async function findingsPage(): Promise<string> {
  const docs = await readDocs();
  const entry = ({ id, says, when, severity, cost }: Doc) =>
    `### ${code(id)}\n\n${says}\n\n- **When:** ${when}\n- **Severity:** ${severity}${cost ? `\n- **Cost:** ${cost}` : ""}`;
  return generatedPage("Findings", "the `docs` beside each rule in packages/run-report", [
    "A finding is something in a run that is worth changing. It comes with advice, the log lines behind it and, where the log can tell, its cost in time. Costs can overlap. The terminal shows the first 5, and `xtrain report --json` has all.",
    table(
      ["Severity", "Meaning"],
      [
        ["`error`", "The run's result is ruined. `--fail-on error` exits 1"],
        ["`warning`", "Something is wrong or wasteful. `--fail-on warning` exits 1"],
        ["`info`", "Worth knowing. Healthy runs have these"],
      ],
    ),
    contents(Object.keys(TOPICS)),
    ...Object.entries(TOPICS).flatMap(([topic, intro]) => [
      `## ${topic}`,
      intro,
      ...docs.filter((doc) => doc.topic === topic).map(entry),
    ]),
  ]);
}
