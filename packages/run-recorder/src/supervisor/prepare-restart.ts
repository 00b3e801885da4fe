import { setTimeout as sleep } from "node:timers/promises";
import type { Actions, AttemptEnd, Decision } from "./record-options.js";
import type { Recording } from "./recording.js";
import type { WatchedAttempt } from "./watched-attempt.js";

interface Options {
  end: AttemptEnd;
  decide: NonNullable<Actions["decide"]>;
  watched: WatchedAttempt;
  recording: Recording;
  /** Aborted, with the signal's name, when xtrain is told to stop. */
  stopped: AbortSignal;
  /** Waits for our reader to take the attempt's output. */
  deliver(): Promise<unknown>;
  say(message: string): void;
}

const refuse = (why: string): Decision => ({ why: `Not restarting: ${why}` });

/** Asks whether to start the job again, and says the answer. For a yes, it resolves when the way is clear. */
export async function prepareRestart(options: Options): Promise<Decision> {
  const { end, decide, watched, recording, stopped, deliver, say } = options;
  const calledOff = () => refuse(`xtrain received ${stopped.reason}.`);
  const onStop = new Promise<Decision>((resolve) =>
    stopped.addEventListener("abort", () => resolve(calledOff())),
  );
  const unlessStopped = (work: () => Promise<Decision>) =>
    stopped.aborted ? calledOff() : Promise.race([work(), onStop]);
  const told = (decision: Decision): Decision => {
    say(decision.why);
    recording.note((journal) => journal.noteDecision(decision.why));
    return decision;
  };

  const decision = told(
    await unlessStopped(async () =>
      (await recording.flush())
        ? decide(end)
        : refuse("the job's output was not recorded, so why it ended is unknown."),
    ),
  );
  const { restart } = decision;
  if (!restart) return decision;
  // Once begun, the clearing is seen through, or processes would be left between SIGTERM and SIGKILL.
  const [left] = await Promise.all([
    watched.endProcesses(),
    sleep(restart.delayMs, undefined, { signal: stopped }).catch(() => {}),
  ]);
  await deliver();
  if (stopped.aborted) return told(calledOff());
  if (left.length === 0) return decision;
  return told(
    refuse(`SIGKILL did not end pid ${left.join(", ")}, which may still hold a GPU. Check the node.`),
  );
}
