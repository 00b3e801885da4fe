export interface ExitTask {
  /** Starts to deliver what is left, within its own deadline. Never rejects. */
  finish(reason: "end" | "signal"): Promise<void>;
  /** The process is ending and cannot wait: says what is lost. */
  giveUp(): void;
}

type ExitEvent = "beforeExit" | "exit" | NodeJS.Signals;

// One listener for each event, whatever the number of emitters: all start at once and so share a deadline.
const hooks = new Map<ExitEvent, { tasks: Set<ExitTask>; listener: () => void }>();

export function addExitTask(event: ExitEvent, task: ExitTask): void {
  let hook = hooks.get(event);
  if (!hook) {
    const tasks = new Set<ExitTask>();
    const listener = (): void => {
      if (event === "exit") for (const each of [...tasks]) each.giveUp();
      else if (event !== "beforeExit") void finishThenRaise(event, tasks);
      else for (const each of [...tasks]) void each.finish("end");
    };
    hook = { tasks, listener };
    hooks.set(event, hook);
    // First in line, to count the host's `once` listeners before they remove themselves.
    process.prependListener(event as "beforeExit", listener);
  }
  hook.tasks.add(task);
}

export function removeExitTask(event: ExitEvent, task: ExitTask): void {
  const hook = hooks.get(event);
  if (hook?.tasks.delete(task) && hook.tasks.size === 0) unhook(event);
}

function unhook(event: ExitEvent): void {
  const hook = hooks.get(event);
  if (hook) process.off(event, hook.listener);
  hooks.delete(event);
}

async function finishThenRaise(signal: NodeJS.Signals, tasks: Set<ExitTask>): Promise<void> {
  // A host that listens too decides for itself whether to exit.
  const fatal = process.listenerCount(signal) === 1;
  // With the listener gone, a second signal ends the process at once.
  if (fatal) unhook(signal);
  await Promise.all([...tasks].map((task) => task.finish("signal")));
  if (fatal) process.kill(process.pid, signal);
}
