import { type Command, InvalidArgumentError } from "commander";
import { repeated } from "../flags.js";

const VERDICTS = ["running", "stalled", "succeeded", "failed", "unknown"] as const;
type Verdict = (typeof VERDICTS)[number];

export interface FilterFlags {
  status?: Verdict[];
  tag?: string[];
  cause?: string;
  where?: string[];
  match?: string;
}

function verdicts(text: string, before: Verdict[] = []): Verdict[] {
  const words = text
    .toLowerCase()
    .split(",")
    .map((word) => VERDICTS.find((each) => each === word.trim()));
  if (words.includes(undefined))
    throw new InvalidArgumentError(`Give one or more of ${VERDICTS.join(", ")}.`);
  return [...before, ...(words as Verdict[])];
}

export const addFilterFlags = (command: Command): Command =>
  command
    .option(
      "--status <status>",
      `only runs that are ${VERDICTS.join(", ")}; join several with commas`,
      verdicts,
    )
    .option("--tag <tag>", "only runs with this tag; may be repeated", repeated)
    .option(
      "--cause <id>",
      "only runs that failed of this: a catalogue id, its first part (nccl) or a kind (cuda_oom)",
    )
    .option("--where <condition>", "only runs where, say, 'loss<0.5' or lr=1e-5; may be repeated", repeated)
    .option("--match <words>", "only runs with these words in their name, cause, tags, note or settings");
