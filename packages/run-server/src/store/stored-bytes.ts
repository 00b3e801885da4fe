import type { LogBytes } from "@x/run-session/query";
import type { OutputTable, Source } from "./output-table.js";

/** A file or stream in the store, for its lines to be paged and searched. */
export function storedBytes(output: OutputTable, { id, name, kind, origin }: Source): LogBytes {
  let lastChunkId = 0;
  return {
    id,
    name,
    kind,
    isStamped: origin === "otlp",
    async catchUp(offset) {
      const isRewritten = offset > 0 && output.filledSince(id, lastChunkId, offset);
      lastChunkId = output.lastId();
      return { ...output.start(id), isRewritten };
    },
    *from(offset) {
      for (const chunk of output.from(id, offset)) yield { ...chunk, order: chunk.id };
    },
    encoding: () => output.encoding(id),
  };
}
