import type { Store } from "../store/store.js";

/** A secret is masked with this byte, and a repeat may mask more or less of it. */
const MASK = 0x2a;

const nthName = (name: string, count: number): string =>
  count === 1 ? name : name.replace(/:|$/, `#${count}$&`);

/** Whether the source holds other bytes at these offsets. */
function differs({ output }: Store, sourceId: number, offset: number, bytes: Buffer): boolean {
  if (offset >= output.end(sourceId).offset) return false;
  for (const chunk of output.from(sourceId, output.startBefore(sourceId, offset + 1))) {
    if (chunk.start >= offset + bytes.length) break;
    const from = Math.max(offset, chunk.start);
    const [had, got] = [chunk.bytes.subarray(from - chunk.start), bytes.subarray(from - offset)];
    if (had.some((byte, at) => at < got.length && byte !== got[at] && byte !== MASK && got[at] !== MASK))
      return true;
  }
  return false;
}

/**
 * The source that a piece of a node's output belongs to. A node that lost its store sends a new log from offset 0
 * under the old name. Bytes that differ from the stored ones therefore begin `<node>#2:<path>`, which `follows` the
 * old source: what came before them was the same in both, and was dropped as a repeat.
 */
export function placePiece(
  store: Store,
  piece: { runId: string; name: string; offset: number; bytes: Buffer },
): { name: string; follows?: number } {
  const { runId, name, offset, bytes } = piece;
  const idOf = (count: number): number =>
    store.db.number("SELECT id FROM sources WHERE run_id = ? AND name = ?", runId, nthName(name, count));
  let count = 1;
  while (idOf(count + 1)) count++;
  const latest = idOf(count);
  return latest && differs(store, latest, offset, bytes)
    ? { name: nthName(name, count + 1), follows: latest }
    : { name: nthName(name, count) };
}

/** Gives a new source the bytes before `offset` of the one that it follows. */
export function copyStart({ output }: Store, fromId: number, toId: number, offset: number): void {
  for (const { start, bytes } of output.from(fromId, 0)) {
    if (start >= offset) break;
    output.put(toId, start, bytes.subarray(0, offset - start), null);
  }
}
