import { proxyFromEnvironment, readBody, retryAfterMs, withDeadline } from "@x/http-retry";
import type { z } from "zod";
import { isRecord, textOf } from "./format/values.js";
import { JobSourceError, type JobSourceErrorCode } from "./job-source-error.js";

export interface JsonClientOptions {
  /** With no slash at its end. */
  base: string;
  token: string | undefined;
  headers?: Record<string, string>;
  /** What to do about a 401 or a 403. */
  signInAdvice: string;
  /** For one answer. Default 30,000. */
  timeoutMs?: number;
}

export type JsonClient = <T>(
  path: string,
  schema: z.ZodType<T>,
  signal: AbortSignal,
  body?: object,
) => Promise<T>;

const TIMEOUT_MS = 30_000;
const MAX_BODY_BYTES = 64 * 2 ** 20;

function codeOf(status: number): JobSourceErrorCode {
  if (status === 404) return "not_found";
  return status >= 500 || status === 408 || status === 409 || status === 429 ? "unreachable" : "refused";
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function explanationIn(json: unknown): string {
  if (!isRecord(json)) return "";
  const details = Array.isArray(json.detail)
    ? json.detail.map((each) => explanationIn(each)).join("; ")
    : json.detail;
  return isRecord(json.error)
    ? explanationIn(json.error)
    : textOf(json.message ?? json.msg ?? json.error ?? details);
}

/** Asks one server for JSON: a GET, or a POST when there is a body. It follows no redirect, and does not retry. */
export function createJsonClient({
  base,
  token,
  headers,
  signInAdvice,
  timeoutMs = TIMEOUT_MS,
}: JsonClientOptions): JsonClient {
  const { host } = new URL(base);
  if (token && !/^[!-~]+$/.test(token))
    throw new JobSourceError("bad_input", `the token for ${host} must be one word. ${signInAdvice}`);
  const connect = async () => {
    const undici = await import("undici");
    const proxy = proxyFromEnvironment(new URL(base), process.env);
    const dispatcher = proxy
      ? new undici.ProxyAgent({ uri: proxy.href, proxyTunnel: false })
      : new undici.Agent();
    return { request: undici.request, dispatcher };
  };
  let connection: ReturnType<typeof connect> | undefined;

  async function send(path: string, signal: AbortSignal, body: object | undefined) {
    connection ??= connect();
    const { request, dispatcher } = await connection;
    const reply = await request(base + path, {
      dispatcher,
      signal,
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: {
        accept: "application/json",
        ...(body && { "content-type": "application/json" }),
        ...(token && { authorization: `Bearer ${token}` }),
        ...headers,
      },
    });
    return { ...reply, json: parseJson((await readBody(reply.body, MAX_BODY_BYTES)).toString()) };
  }

  return async (path, schema, signal, body) => {
    const reply = await withDeadline(timeoutMs, (limit) => send(path, limit, body), { signal }).catch(
      (cause) => {
        signal.throwIfAborted();
        const why = cause.code === "ECONNREFUSED" ? "nothing listens there" : cause.message || cause.code;
        throw new JobSourceError("unreachable", `cannot reach ${host}: ${why}`, { cause });
      },
    );
    const { statusCode: status, json } = reply;
    if (status >= 300) {
      const said = token ? explanationIn(json).replaceAll(token, "***") : explanationIn(json);
      const id = reply.headers["x-snowflake-request-id"];
      const advice = status === 401 || status === 403 ? `. ${signInAdvice}` : "";
      const message = `${host} answered ${status}${said && `: ${said.slice(0, 300).replace(/\.$/, "")}`}${id ? ` (request ${id})` : ""}${advice}`;
      const waitMs = retryAfterMs(String(reply.headers["retry-after"] ?? ""), Date.now());
      throw new JobSourceError(codeOf(status), message, { status, retryAfterMs: waitMs });
    }
    const parsed = schema.safeParse(json);
    if (parsed.success) return parsed.data;
    const what =
      json === undefined
        ? "is not JSON"
        : `has an unexpected ${parsed.error.issues[0]?.path.join(".") || "shape"}`;
    throw new JobSourceError("bad_answer", `the answer of ${host} ${what}. Check the address.`, {
      cause: parsed.error,
    });
  };
}
