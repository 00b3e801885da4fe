import type { Facts, FindingDoc, Rule } from "../findings/rule.js";
import type { Diagnosed } from "../time/build-ledger.js";
import { extentOf } from "./extent.js";

const MAX_GROUPS = 4;

const NONE_STANDS_OUT = {
  process: "Find out what the job waits for there, such as its data loader, a download or the file system.",
  node: "No rank stands out. Find out what they all wait for there: in a collective, the ranks may have called different ones, or the link between the GPUs may be stuck.",
  nodes:
    "No rank on this node stands out. If all are in a collective, look at the other nodes and the network.",
};

const extentOfJob = ({ attempts, run }: Facts) => extentOf((attempts.at(-1) as Diagnosed).attempt.raw, run);

/** How to find out where a job hangs. */
export function adviseOnHang(facts: Facts): string {
  if (facts.run.observations.some((each) => each.of === "stall" && each.hasStacks))
    return "The stacks that were taken during the stall show where the job was: start there.";
  return extentOfJob(facts) === "process"
    ? "When it next hangs, take its stack with `py-spy dump`, on each rank if it has several."
    : "When it next hangs, take each rank's stack with `py-spy dump`. The rank that is not in a collective is the one that the others wait for.";
}

/** Where `xtrain run` found the ranks when progress last stopped. */
export const stalledRank: Rule = (facts) => {
  const { run, report } = facts;
  const stall = run.observations.findLast((each) => each.of === "stall");
  if (!stall) return undefined;
  const { step, oddRank, groups, mismatch, at } = stall;
  const wentOn = report.status === "succeeded" || (report.steps.last ?? -1) > (step ?? -1);
  const when = step === null ? "" : ` after step ${step}`;
  const odd = oddRank === null ? "" : `, rank ${oddRank} was the odd one out`;
  const more = groups.length > MAX_GROUPS ? `; and ${groups.length - MAX_GROUPS} more places` : "";
  const clash = mismatch
    ? ` These are different collectives (${mismatch.join(" and ")}), so none can finish.`
    : "";
  return {
    id: "stalled-rank",
    severity: wentOn ? "info" : "error",
    summary: `In the stall${when}${odd}: ${groups.slice(0, MAX_GROUPS).join("; ")}${more}.${clash}`,
    advice: mismatch
      ? "Every rank must call the same collectives in the same order. Look for a branch that only some ranks take, or ranks with different numbers of batches."
      : oddRank === null
        ? NONE_STANDS_OUT[extentOfJob(facts)]
        : `Find out what holds rank ${oddRank} there: the others cannot go on without it.`,
    evidence: [{ ...at, text: "" }],
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "stalled-rank",
    topic: "Ranks, GPUs and disks",
    says: "Where each rank was during a stall, and which one the others waited for.",
    when: "`xtrain run` looked at the ranks during a stall.",
    severity: "`error` if the job never went on, else `info`.",
  },
];
