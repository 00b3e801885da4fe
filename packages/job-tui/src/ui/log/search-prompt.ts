import type { Prompt } from "../prompt.js";
import type { LogNavigator } from "./log-navigator.js";

function isRegex(text: string): boolean {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
}

const hintOf = (regex: boolean): string =>
  regex ? "A regex. Tab for plain text" : "Plain text. Tab for a regex";

/** Asks what to search for. The log stays where it is until Enter, and an empty text repeats the last search. */
export function searchPrompt(navigator: LogNavigator, say: (message: string) => void): Prompt {
  let regex = true;
  const prompt: Prompt = {
    label: "/",
    text: "",
    hint: hintOf(regex),
    onKey(key) {
      if (key === "tab") regex = !regex;
      if (key === "up") prompt.text = navigator.pattern?.q ?? prompt.text;
      prompt.hint = hintOf(regex);
    },
    onEnter(q) {
      if (!q) return navigator.pattern && navigator.next(1);
      navigator.search({ q, regex: regex && isRegex(q) });
      if (regex && !isRegex(q)) say("That is no regex, so it is taken as plain text.");
    },
  };
  return prompt;
}
