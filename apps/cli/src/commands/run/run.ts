import { fileURLToPath } from "node:url";
import { CommandError, type EndedRun, recordRun } from "@x/run-recorder";
import { runsRoot } from "@x/run-recorder/folder";
import { ExitError } from "../../exit.js";
import { exportTarget } from "../../otlp/export-target.js";
import { AnalystProcess } from "./analyst-process.js";
import { jobEnv } from "./job-env.js";

interface Flags {
  name?: string;
  stallAfter?: number;
  otlp?: string;
  probe: boolean;
  attach?: string[];
  gpuPrice?: number;
}

export async function run(
  command: string[],
  { name, stallAfter, otlp, probe, attach, gpuPrice }: Flags,
): Promise<void> {
  // An unset shell variable makes `--name $NAME -- cmd` take the dashes for the name.
  if (name === "--") throw new ExitError(2, "--name needs a value, such as: --name lora-r16");
  if (attach?.includes("--"))
    throw new ExitError(2, "--attach needs a path, such as: --attach out/train.log");
  if (gpuPrice && !probe)
    throw new ExitError(2, "--gpu-price needs the GPU samples that --no-probe turns off.");
  const analyst = new AnalystProcess({
    stallAfterMs: stallAfter && stallAfter * 1000,
    gpuPrice,
    exportTo: await exportTarget(otlp),
  });
  let ended: EndedRun;
  let [isRecording, isWaiting] = [true, false];
  const tellAnalyst = () => analyst.send({ type: "listening", listening: isRecording && !isWaiting });
  try {
    ended = await recordRun({
      command,
      name: name || undefined,
      root: runsRoot(process.env, process.cwd()),
      env: jobEnv(process.env),
      probeFrom: probe ? fileURLToPath(new URL("./probe", import.meta.url)) : undefined,
      attached: attach,
      onWarning: (message) => `xtrain: warning: ${message}`,
      onStart: (started) => analyst.start(started),
      onRecording(state) {
        isRecording = state === "live";
        tellAnalyst();
      },
      onWaiting(waiting) {
        isWaiting = waiting;
        tellAnalyst();
      },
      // The job was suspended along with xtrain, so its silence was no stall.
      onSignal: ({ signal }) => signal === "SIGCONT" && analyst.send({ type: "resumed" }),
    });
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    process.stderr.write(`error: ${error.message}\n`);
    process.exitCode = error.exitCode;
    return;
  }
  await analyst.finish(ended);
  ended.exitAsJob();
}
