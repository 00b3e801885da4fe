import { setImmediate } from "node:timers/promises";

/** How long a query may keep requests and key presses waiting. */
const TURN_MS = 15;
let turnMs = 0;

/** Lets other work run if this has had its turn, and then throws if the asker has gone. */
export async function takeTurn(signal?: AbortSignal): Promise<void> {
  if (performance.now() - turnMs < TURN_MS) return;
  await setImmediate();
  turnMs = performance.now();
  signal?.throwIfAborted();
}
