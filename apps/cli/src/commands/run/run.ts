import { fileURLToPath } from "node:url";
import { type ActionFlags, type ActionPlan, ActionsError, planActions } from "@x/run-actions/options";
import { CommandError, type EndedRun, recordRun } from "@x/run-recorder";
import { runsRoot } from "@x/run-recorder/folder";
import { ExitError } from "../../exit.js";
import { exportTarget } from "../../otlp/export-target.js";
import { AnalystProcess } from "./analyst-process.js";
import { jobEnv } from "./job-env.js";

interface Flags extends ActionFlags {
  name?: string;
  stallAfter?: number;
  otlp?: string;
  probe: boolean;
  attach?: string[];
  gpuPrice?: number;
}

function planOrExit(flags: Flags, command: string[]): ActionPlan {
  try {
    return planActions(flags, command, process.env);
  } catch (error) {
    throw error instanceof ActionsError ? new ExitError(2, error.message) : error;
  }
}

export async function run(command: string[], flags: Flags): Promise<void> {
  const { name, stallAfter, otlp, probe, attach, gpuPrice } = flags;
  // An unset shell variable makes `--name $NAME -- cmd` take the dashes for the name.
  if (name === "--") throw new ExitError(2, "--name needs a value, such as: --name lora-r16");
  if (attach?.includes("--"))
    throw new ExitError(2, "--attach needs a path, such as: --attach out/train.log");
  if (gpuPrice && !probe)
    throw new ExitError(2, "--gpu-price needs the GPU samples that --no-probe turns off.");
  const plan = planOrExit(flags, command);
  const analyst = new AnalystProcess({
    name: name || undefined,
    plan,
    stallAfterMs: stallAfter && stallAfter * 1000,
    gpuPrice,
    exportTo: await exportTarget(otlp),
  });
  let ended: EndedRun;
  try {
    ended = await recordRun({
      command,
      name: name || undefined,
      root: runsRoot(process.env, process.cwd()),
      env: jobEnv(process.env),
      probeFrom: probe ? fileURLToPath(new URL("./probe", import.meta.url)) : undefined,
      attached: attach,
      secrets: plan.webhook ? [plan.webhook] : [],
      actions: plan.maySignal
        ? { graceMs: plan.graceMs, decide: plan.restarts > 0 ? (end) => analyst.decide(end) : undefined }
        : undefined,
      onWarning: (message) => `xtrain: warning: ${message}`,
      onStart: (started) => analyst.start(started),
      onPulse: (pulse) => analyst.pulse(pulse),
      onRestart: ({ attempt, pid }) => analyst.send({ type: "restarted", attempt, pid }),
    });
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    process.stderr.write(`error: ${error.message}\n`);
    process.exitCode = error.exitCode;
    return;
  }
  ended.exitAsJob(await analyst.finish(ended));
}
