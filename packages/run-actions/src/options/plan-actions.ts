import { resolve } from "node:path";
import { inlineScript, placeJob } from "./place-job.js";
import { splitArguments } from "./split-arguments.js";

export const STOP_ON = ["nan", "no-learning"] as const;
export type Waste = (typeof STOP_ON)[number];

const DEFAULT_GRACE_SECONDS = 30;
const MAX_RESTARTS = 100;

/** As `xtrain run` was given them. */
export interface ActionFlags {
  killAfter?: string | undefined;
  grace?: string | undefined;
  restarts?: string | undefined;
  resumeWith?: string | undefined;
  checkpointDir?: string | undefined;
  stopOn?: string[] | undefined;
  retryExitCode?: string | undefined;
  webhook?: string | undefined;
}

export interface ActionPlan {
  /** Whether any flag lets xtrain signal the job. */
  maySignal: boolean;
  killAfterMs: number | "auto" | undefined;
  graceMs: number;
  restarts: number;
  resumeWith: string[];
  checkpointDir: string | undefined;
  stopOn: Waste[];
  retryExitCode: number | undefined;
  webhook: string | undefined;
  /** Some of the job's work is on other nodes or behind a client, so that quiet here may be no stall. */
  isPartlyElsewhere: boolean;
}

/** A flag that cannot be obeyed. */
export class ActionsError extends Error {
  override readonly name = "ActionsError";
  readonly code = "bad_flag";
}

function numberOf(
  flag: string,
  text: string | undefined,
  expected: string,
  isValid: (value: number) => boolean,
) {
  if (text === undefined) return undefined;
  if (/^(?:\d+\.?\d*|\.\d+)$/.test(text.trim()) && isValid(Number(text))) return Number(text);
  throw new ActionsError(`${flag} needs ${expected}, and got ${JSON.stringify(text)}.`);
}

const between = (least: number, most: number) => (value: number) =>
  Number.isInteger(value) && value >= least && value <= most;

function wastesOf(lists: readonly string[]): Waste[] {
  return lists
    .flatMap((list) => list.split(","))
    .map((given) => {
      const waste = STOP_ON.find((name) => name === given.trim().toLowerCase());
      if (waste) return waste;
      throw new ActionsError(
        `--stop-on takes ${STOP_ON.join(", ")} or both, and got ${JSON.stringify(given)}.`,
      );
    });
}

function resumeArguments(text: string, command: readonly string[]): string[] {
  const words = splitArguments(text);
  if (!words) throw new ActionsError("--resume-with has a quote that is not closed.");
  if (words.length === 0 || text === "--")
    throw new ActionsError(
      "--resume-with needs arguments, such as: --resume-with '--resume_from_checkpoint {checkpoint}'",
    );
  const unknown = /(?<!\$)\{(?!checkpoint\})\w+\}/.exec(text)?.[0];
  if (unknown) throw new ActionsError(`--resume-with has ${unknown}, and only {checkpoint} is filled in.`);
  const inline = inlineScript(command);
  if (inline && !(inline.rest.length > 0 && /\$\{?[@*1-9]|\$argv/.test(inline.script)))
    throw new ActionsError(
      `--resume-with adds arguments at the end, where this shell would ignore them. Write sh -c '... "$@"' sh, or use "$XTRAIN_CHECKPOINT" in the script.`,
    );
  return words;
}

/** Checks the flags, each alone and against the command. Throws an `ActionsError`. */
export function planActions(
  flags: ActionFlags,
  command: readonly string[],
  env: NodeJS.ProcessEnv,
): ActionPlan {
  const isAuto = flags.killAfter?.trim().toLowerCase() === "auto";
  const killAfter = isAuto
    ? undefined
    : numberOf("--kill-after", flags.killAfter, "seconds above 0, or auto", (value) => value > 0);
  const grace = numberOf("--grace", flags.grace, "a number of seconds", Number.isFinite);
  const restarts =
    numberOf(
      "--restarts",
      flags.restarts,
      `a whole number from 0 to ${MAX_RESTARTS}`,
      between(0, MAX_RESTARTS),
    ) ?? 0;
  const retryExitCode = numberOf(
    "--retry-exit-code",
    flags.retryExitCode,
    "a whole number from 1 to 255",
    between(1, 255),
  );
  const stopOn = wastesOf(flags.stopOn ?? []);
  const { webhook, resumeWith, checkpointDir } = flags;
  // The value is a secret, so it is never quoted.
  if (webhook && !(/^https?:\/\/[^/]/i.test(webhook.trim()) && URL.canParse(webhook.trim())))
    throw new ActionsError("--webhook must be an http or https URL.");
  for (const [flag, value] of Object.entries({
    "--resume-with": resumeWith,
    "--checkpoint-dir": checkpointDir,
  }))
    if (value !== undefined && flags.restarts === undefined)
      throw new ActionsError(`${flag} applies to restarts. Add --restarts N.`);
  if (checkpointDir?.trim() === "" || checkpointDir === "--")
    throw new ActionsError("--checkpoint-dir needs a folder, such as: --checkpoint-dir out");
  const ending = flags.killAfter !== undefined ? "--kill-after" : stopOn.length > 0 ? "--stop-on" : undefined;
  if (grace !== undefined && !ending && flags.restarts === undefined)
    throw new ActionsError(
      "--grace applies when xtrain ends a job. Add --kill-after, --stop-on or --restarts.",
    );

  const { client, hasSeveralNodes } = placeJob(command, env);
  const unreachable = restarts > 0 ? "--restarts" : client?.forwardsSignals ? undefined : ending;
  if (client && unreachable)
    throw new ActionsError(
      `${unreachable} needs a job that runs under xtrain, and ${client.name} runs it elsewhere, where xtrain cannot end it or see that it has gone. Put xtrain run inside the job, next to the trainer.`,
    );
  if (restarts > 0 && hasSeveralNodes)
    throw new ActionsError(
      "--restarts cannot restart a job of several nodes: they must all start again together. Use --retry-exit-code N, and have Slurm or Kubernetes restart the job on that code.",
    );
  return {
    maySignal: ending !== undefined || restarts > 0,
    killAfterMs: isAuto ? "auto" : killAfter && killAfter * 1000,
    graceMs: 1000 * (grace ?? DEFAULT_GRACE_SECONDS),
    restarts,
    resumeWith: resumeWith === undefined ? [] : resumeArguments(resumeWith, command),
    checkpointDir: checkpointDir && resolve(checkpointDir),
    stopOn,
    retryExitCode,
    webhook: webhook?.trim() || undefined,
    isPartlyElsewhere: hasSeveralNodes || client !== undefined,
  };
}
