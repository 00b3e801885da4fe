import { closeSync, constants, openSync, readSync } from "node:fs";
import type { Keeper } from "../keeper.js";
import type { Pty } from "./open-pty.js";
import { stty } from "./stty.js";

/** The keypad mode or the second screen, turned on (h) or off (l), or the prompt of `more`. */
const SWITCH = /\x1b\[\?(?:1|47|1049)[hl]|--More--/g;
const MODES_POLL_MS = 150;
const KEYS_POLL_MS = 15;
const TIDY_UP_MS = 100;

/**
 * Most programs take keys and set modes on stdin, which is the real terminal. But curses sets its modes on
 * stdout, and pagers also read their keys from stderr. While one runs, the real terminal gets the pty's
 * modes, and the pty gets the keys if it is being read.
 */
export class FullScreen {
  readonly #real: number;
  readonly #pty: Pty;
  readonly #keeper: Keeper;
  readonly #isPtyRead: () => boolean;
  #poll: NodeJS.Timeout | undefined;
  /** The keys that may end the pager. */
  #lastKeys = /[qQZ]/;
  #lent: { ownModes: string; modes?: string; stopKeys?: (() => void) | undefined } | undefined;

  constructor(real: number, pty: Pty, keeper: Keeper, isPtyRead: () => boolean) {
    this.#real = real;
    this.#pty = pty;
    this.#keeper = keeper;
    this.#isPtyRead = isPtyRead;
  }

  get isOn(): boolean {
    return this.#lent !== undefined;
  }

  /** Call it before the bytes are shown: the modes decide how they are drawn. */
  see(bytes: Buffer): void {
    const last = bytes.toString("latin1").match(SWITCH)?.at(-1);
    if (last === undefined) return;
    this.#lastKeys = last === "--More--" ? /./s : /[qQZ]/;
    this.#poll ??= setInterval(() => this.#mirror(), MODES_POLL_MS);
    if (last.endsWith("l")) this.#giveBack();
    else this.#mirror();
  }

  close(): void {
    clearInterval(this.#poll);
    this.#poll = undefined;
    this.#giveBack();
  }

  #mirror(): void {
    const modes = stty(this.#pty.slave, "-g");
    if (modes === undefined || modes === this.#pty.modes) return void this.close();
    if (!this.#lent) {
      const ownModes = stty(this.#real, "-g");
      if (ownModes === undefined) return void this.close();
      this.#lent = { ownModes };
      this.#keeper.restoreModes(ownModes);
      process.on("SIGTSTP", this.#stopLater);
    }
    if (modes !== this.#lent.modes) stty(this.#real, modes, "-opost");
    this.#lent.modes = modes;
    if (!this.#lent.stopKeys && this.#isPtyRead()) this.#lent.stopKeys = this.#passKeys();
  }

  #giveBack(): void {
    if (!this.#lent) return;
    this.#lent.stopKeys?.();
    stty(this.#real, this.#lent.ownModes);
    this.#keeper.restoreModes("");
    this.#lent = undefined;
    process.off("SIGTSTP", this.#stopLater);
  }

  /** On Ctrl-Z the program puts the screen back, which has to be shown before we stop. */
  readonly #stopLater = (): void => {
    setTimeout(() => {
      this.#giveBack();
      process.kill(process.pid, "SIGTSTP");
    }, TIDY_UP_MS);
  };

  #type(keys: Buffer): void {
    // A prompt that follows the pager would take the lent modes for the terminal's own, and keep them.
    if (this.#lastKeys.test(keys.toString("latin1"))) {
      this.#giveBack();
      this.#poll?.refresh();
    }
    this.#keeper.type(keys);
  }

  #passKeys(): (() => void) | undefined {
    let keyboard: number;
    try {
      keyboard = openSync("/dev/tty", constants.O_RDONLY | constants.O_NONBLOCK);
    } catch {
      return undefined;
    }
    const keys = Buffer.alloc(1024);
    const poll = setInterval(() => {
      try {
        const count = readSync(keyboard, keys);
        if (count > 0) this.#type(keys.subarray(0, count));
      } catch {
        // Nothing was typed.
      }
    }, KEYS_POLL_MS);
    return () => {
      clearInterval(poll);
      closeSync(keyboard);
    };
  }
}
