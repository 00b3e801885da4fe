/** `bad_query` is the asker's to fix. `unavailable`: a server or a disk failed. */
export type QueryErrorCode = "not_found" | "bad_query" | "unavailable";

export class QueryError extends Error {
  override readonly name = "QueryError";
  readonly code: QueryErrorCode;

  constructor(code: QueryErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
