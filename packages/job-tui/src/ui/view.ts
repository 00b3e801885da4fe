import type { Poller } from "../session/poller.js";
import type { Hint } from "./draw/footer.js";
import type { Box } from "./draw/layout.js";
import type { Prompt } from "./prompt.js";

/** The job list, or one job. */
export interface View {
  readonly poller: Poller;
  /** What the user is typing. A view opens it, and the app edits and closes it. */
  prompt: Prompt | undefined;
  /** What the status line says, from the left. */
  status(): string[];
  hints(): Hint[];
  draw(box: Box): string[];
  press(key: string): void;
}

/** How far a key moves in a list or a text; undefined for any other key. */
export function movement(key: string, page: number): number | undefined {
  const moves = {
    up: -1,
    k: -1,
    down: 1,
    j: 1,
    pageup: -page,
    pagedown: page,
    " ": page,
    home: -Infinity,
    g: -Infinity,
    end: Infinity,
    G: Infinity,
  };
  return Object.hasOwn(moves, key) ? moves[key as keyof typeof moves] : undefined;
}

/** An index into `count` items. */
export const within = (index: number, count: number): number => Math.max(0, Math.min(index, count - 1));
