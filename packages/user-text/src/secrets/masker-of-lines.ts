import { maskSecrets } from "./mask-secrets.js";

/** A secret may stand some lines under its name, as in a list of keys. */
export const SECRET_CONTEXT_CHARS = 1000;

/**
 * Masks one log a piece at a time, each in the light of those before it. A piece is whole lines, with no break
 * after the last. Only its first `endedChars` come before the next piece, if the rest will be given again.
 */
export function maskerOfLines(): (piece: string, endedChars?: number) => string {
  let before = "";
  return (piece, endedChars = piece.length) => {
    const joined = `${before}\n${piece}`;
    const masked = maskSecrets(joined).split("\n").slice(before.split("\n").length).join("\n");
    // A slice of a text would hold on to all of it.
    before = Buffer.from(
      joined.slice(0, before.length + 1 + endedChars).slice(-SECRET_CONTEXT_CHARS),
    ).toString();
    return masked;
  };
}
