/** `bad_query` and `too_large` are the asker's to fix. `unavailable`: a server or a disk failed. */
export type QueryErrorCode = "not_found" | "bad_query" | "too_large" | "unavailable";

export class QueryError extends Error {
  override readonly name = "QueryError";
  readonly code: QueryErrorCode;

  constructor(code: QueryErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
