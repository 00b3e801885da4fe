import { maskSecrets } from "@x/user-text";

/** From the mildest: the most items of a list, fields of an object and characters of a text. */
const CUTS = [
  [1000, 1000, 2000],
  [50, 100, 800],
  [20, 50, 600],
  [10, 30, 400],
  [5, 25, 400],
  [3, 25, 300],
  [2, 25, 150],
  [1, 25, 80],
  [1, 10, 20],
] as const;

/** What a value adds to a result, in which its JSON is a string and so is escaped twice. */
export const bytesOf = (value: unknown): number =>
  Buffer.byteLength(JSON.stringify(JSON.stringify(value ?? null)));

/** Masked first, since half of a secret is not known for one. */
export function shortened(text: string, chars: number): string {
  const masked = maskSecrets(text);
  return masked.length > chars ? `${masked.slice(0, chars).replace(/[\ud800-\udbff]$/, "")}…` : masked;
}

function cut(value: unknown, limits: (typeof CUTS)[number]): unknown {
  const [items, fields, chars] = limits;
  if (typeof value === "string") return shortened(value, chars);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    const more = value.length > items ? [`… ${value.length - items} more`] : [];
    return [...value.slice(0, items).map((item) => cut(item, limits)), ...more];
  }
  const entries = Object.entries(value);
  const kept = entries.slice(0, fields).map(([key, field]) => [shortened(key, chars), cut(field, limits)]);
  return Object.fromEntries(
    entries.length > fields ? [...kept, ["…", `${entries.length - fields} more`]] : kept,
  );
}

/** A value with its secrets masked, and its lists and texts cut as far as `bytes` require. Each cut is marked. */
export function within(bytes: number, value: unknown): unknown {
  for (const limits of CUTS) {
    const shorter = cut(value, limits);
    if (bytesOf(shorter) <= bytes) return shorter;
  }
  return "… too long";
}

/** As many of the first items as fit. */
export function firstWithin<Item>(bytes: number, items: readonly Item[]): Item[] {
  let room = bytes;
  const end = items.findIndex((item) => {
    room -= bytesOf(item);
    return room < 0;
  });
  return items.slice(0, end < 0 ? undefined : end);
}
