/** JavaScript lists an object's keys of digits first. Python keeps a file's order, and PEFT goes by it. */
const fileOrder = new WeakMap<object, readonly string[]>();

/** `Object.entries`, in the order of the file that the object came from. */
export function orderedEntries<T>(record: Record<string, T>): [string, T][] {
  const keys = new Set([...(fileOrder.get(record) ?? []), ...Object.keys(record)]);
  return [...keys].filter((key) => Object.hasOwn(record, key)).map((key) => [key, record[key] as T]);
}

/** `Object.fromEntries`, which keeps the order for `orderedEntries`. */
export function fromOrderedEntries<T>(entries: readonly (readonly [string, T])[]): Record<string, T> {
  const record = Object.fromEntries(entries);
  fileOrder.set(
    record,
    entries.map(([key]) => key),
  );
  return record;
}

/** Notes the order of every object in `value`. `twin` is the same file, parsed so that `entriesOf` has it. */
export function noteKeyOrder(
  value: unknown,
  twin: unknown,
  entriesOf: (twin: object) => [string, unknown][],
): void {
  // A map grows while it is walked, and visits a YAML anchor once.
  const pairs = new Map([[value, twin]]);
  for (const [own, other] of pairs) {
    if (typeof own !== "object" || typeof other !== "object" || !own || !other) continue;
    const entries = entriesOf(other);
    fileOrder.set(
      own,
      entries.map(([key]) => key),
    );
    for (const [key, child] of entries) pairs.set(Reflect.get(own, key), child);
  }
}
