import { basename } from "node:path";
import { hasSeveralNodes } from "@x/run-recorder/folder";

export interface JobPlace {
  hasSeveralNodes: boolean;
  /** The program that runs the job somewhere other than under xtrain, and whether it passes SIGTERM on. */
  client: { name: string; forwardsSignals: boolean } | undefined;
}

const FORWARDING = /^(?:srun|(?:docker|podman|nerdctl)(?: container| compose)? (?:run|up))(?= |$)/;
const SUBMITTING =
  /^(?:sbatch|qsub|bsub|condor_submit|ssh|pdsh|kubectl|runai|ray (?:jobs? submit|submit|exec)|sky (?:launch|exec|jobs)|az ml|xtrain submit|modal run|(?:docker|podman|nerdctl) exec)(?= |$)/;
/** What may stand before the program: a wrapper that runs it in place, its options, or a variable. */
const PREAMBLE =
  /^(?:env|exec|sudo|nohup|setsid|time|timeout|nice|stdbuf|uv|conda|pixi|poetry|run|then|do|-.*|\d.*|\w+=.*)$/s;
const SHELL = /^(?:ba|da|z|k|fi)?sh$/;
/** How Hydra-based trainers, DeepSpeed and MPI name other nodes. */
const OTHER_NODES = /(?:^| )(?:\+*[\w.]*\b(?:nnodes|num_nodes)=(?!1(?: |$))\d|--(?:hostfile|machinefile)\b)/;

/** The script of `sh -c SCRIPT`, and the arguments after it. */
export function inlineScript(command: readonly string[]): { script: string; rest: string[] } | undefined {
  const shell = command.findIndex((word) => SHELL.test(basename(word)));
  const flag = command.findIndex((word, at) => at > shell && /^-[a-z]*c[a-z]*$/.test(word));
  const [script, ...rest] = command.slice(flag + 1);
  const isOwnFlag = command.slice(shell + 1, flag).every((word) => /^[-+]|^pipefail$/.test(word));
  return shell >= 0 && flag >= 0 && isOwnFlag && script !== undefined ? { script, rest } : undefined;
}

function clientOf(words: readonly string[]): JobPlace["client"] {
  const [program = "", ...rest] = words.slice(
    words.findIndex((word) => !PREAMBLE.test(basename(word)) && !/^\w+=/.test(word)),
  );
  const line = [basename(program), ...rest].join(" ");
  const [forwarding, submitting] = [FORWARDING.exec(line)?.[0], SUBMITTING.exec(line)?.[0]];
  const name = forwarding ?? submitting;
  return name === undefined ? undefined : { name, forwardsSignals: forwarding !== undefined };
}

/** Where a command's work runs, as far as the command and its environment show. */
export function placeJob(command: readonly string[], env: NodeJS.ProcessEnv): JobPlace {
  const lines = inlineScript(command)?.script.split(/[;&|(\n]/) ?? [];
  const client = [command, ...lines.map((line) => line.trim().split(/\s+/))].map(clientOf).find(Boolean);
  return {
    hasSeveralNodes:
      hasSeveralNodes(command, env) || OTHER_NODES.test(command.join(" ")) || Number(env.NNODES) > 1,
    client,
  };
}
