import { expect, it } from "vitest";
import { resumeArguments } from "../restarter.js";
import { planActions } from "./plan-actions.js";

const plan = (flags, command = "python train.py", env = {}) =>
  planActions(flags, Array.isArray(command) ? command : command.split(" "), env);

it("may signal the job only under a flag that asks for it", () => {
  for (const flags of [{}, { restarts: "0" }, { retryExitCode: "75", webhook: "https://a.example/x" }])
    expect(plan(flags).maySignal).toBe(false);
  for (const flags of [{ killAfter: "Auto" }, { restarts: "1" }, { stopOn: ["NaN, no-learning"] }])
    expect(plan(flags).maySignal).toBe(true);
});

it.each([
  [{ killAfter: "10m" }, '--kill-after needs seconds above 0, or auto, and got "10m".'],
  [{ killAfter: "0" }, "--kill-after needs"],
  [{ killAfter: "--" }, "--kill-after needs"],
  [{ restarts: "1.5" }, "--restarts needs a whole number from 0 to 100"],
  [{ retryExitCode: "256" }, "from 1 to 255"],
  [{ stopOn: ["nan,oom"] }, '--stop-on takes nan, no-learning or both, and got "oom".'],
  [{ resumeWith: "--resume" }, "Add --restarts N."],
  [{ grace: "5" }, "--grace applies when"],
  [{ restarts: "1", resumeWith: "--resume '{checkpoint}" }, "quote that is not closed"],
  [{ restarts: "1", resumeWith: "--resume {ckpt}" }, "only {checkpoint} is filled in"],
  [{ webhook: "hooks.example/hush" }, /^--webhook must be an http or https URL\.$/],
])("refuses %j", (flags, message) => {
  expect(() => plan(flags)).toThrow(message);
});

it.each([
  ["torchrun --nnodes 2 train.py", {}, "several nodes"],
  ["accelerate launch --num_machines=4 train.py", {}, "several nodes"],
  ["python -m verl.trainer.main_ppo trainer.nnodes=2", {}, "several nodes"],
  ["deepspeed --hostfile hosts train.py", {}, "several nodes"],
  ["bash train.sh", { SLURM_STEP_NUM_NODES: "2" }, "several nodes"],
  ["/usr/bin/sbatch --wait job.sh", {}, "sbatch runs it elsewhere"],
  ["env A=/x/y uv run ray job submit -- python train.py", {}, "ray job submit runs it elsewhere"],
  [["bash", "-lc", "cd work && srun python train.py"], {}, "srun runs it elsewhere"],
  ["docker run image", {}, "docker run runs it elsewhere"],
])("refuses to restart %j", (command, env, message) => {
  expect(() => plan({ restarts: "1" }, command, env)).toThrow(message);
  expect(plan({ retryExitCode: "75" }, command, env).isPartlyElsewhere).toBe(true);
});

it.each([
  "torchrun --nnodes 1 train.py",
  "python train.py --launcher srun trainer.nnodes=1",
  "python ssh.py -c sbatch",
])("restarts %s", (command) => expect(plan({ restarts: "1" }, command).isPartlyElsewhere).toBe(false));

it("ends a job through a client only if that passes signals on", () => {
  expect(plan({ killAfter: "60" }, "srun python train.py").maySignal).toBe(true);
  expect(() => plan({ killAfter: "60" }, "sbatch --wait job.sh")).toThrow(
    "--kill-after needs a job that runs under",
  );
});

it("refuses arguments that a shell's script would ignore", () => {
  const flags = { restarts: "1", resumeWith: "--resume" };
  expect(() => plan(flags, ["sh", "-c", "python train.py"])).toThrow("would ignore them");
  expect(plan(flags, ["sh", "-c", 'python train.py "$@"', "sh"]).resumeWith).toEqual(["--resume"]);
  expect(plan(flags, "bash train.sh -c config.yaml").resumeWith).toEqual(["--resume"]);
});

it("keeps a checkpoint's path one argument, whatever it holds, and adds nothing without one", () => {
  const { resumeWith } = plan({
    restarts: "1",
    resumeWith: `--from={checkpoint} --tag 'a b' "c \\"d\\"" e\\ f ''`,
  });
  const path = "/my out/$(x) $& 'q'";
  expect(resumeArguments(resumeWith, path)).toEqual([`--from=${path}`, "--tag", "a b", 'c "d"', "e f", ""]);
  expect(resumeArguments(resumeWith, undefined)).toEqual([]);
  expect(resumeArguments(["--auto-resume"], undefined)).toEqual(["--auto-resume"]);
});
