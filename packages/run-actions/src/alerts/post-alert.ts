import { isRetryableStatus, proxyFromEnvironment, readBody, retryAfterMs, withDeadline } from "@x/http-retry";
import { OtlpError, type SendResult } from "@x/otlp-emitter";

type Environment = Readonly<Record<string, string | undefined>>;

const TIMEOUT_MS = 10_000;
const MAX_REASON_BYTES = 4096;

/** Slack refuses in a word, such as `channel_is_archived`. Another server may send a page, or quote the URL. */
function reasonIn(body: string, url: URL): string | undefined {
  const reason = (/"(?:error|message)": ?"([^"]*)"/.exec(body)?.[1] ?? body).trim();
  const secrets = url.href.slice(url.protocol.length).split(/[/?&=:@#]/);
  const quotesUrl = secrets.some((part) => part.length >= 4 && reason.includes(part));
  return /^[\w .,:'-]{1,120}$/.test(reason) && !quotesUrl ? reason : undefined;
}

async function exchange(url: URL, body: string, env: Environment, signal: AbortSignal): Promise<SendResult> {
  const { Agent, ProxyAgent, request } = await import("undici");
  const proxy = proxyFromEnvironment(url, env);
  const dispatcher = proxy ? new ProxyAgent({ uri: proxy.href, proxyTunnel: false }) : new Agent();
  try {
    const headers = { "content-type": "application/json" };
    const response = await request(url, { method: "POST", headers, body, dispatcher, signal });
    const answer = await readBody(response.body, MAX_REASON_BYTES).catch(() => "");
    const status = response.statusCode;
    if (status < 300) return { kind: "success", rejected: 0 };
    const reason = reasonIn(answer.toString(), url);
    const error = new OtlpError("http_status", `it answered ${status}${reason ? ` (${reason})` : ""}`, {
      status,
    });
    if (!isRetryableStatus(status)) return { kind: "failure", error };
    return {
      kind: "retryable",
      error,
      retryAfterMs: retryAfterMs(String(response.headers["retry-after"] ?? "")),
    };
  } finally {
    void dispatcher.destroy();
  }
}

/** One try. No message names the URL: a Slack webhook's is its secret. */
export function postAlert(
  url: URL,
  payload: string,
  env: Environment,
  stop?: AbortSignal,
): Promise<SendResult> {
  return withDeadline(TIMEOUT_MS, (signal) => exchange(url, payload, env, signal), { signal: stop }).catch(
    (cause) => {
      const why = cause.code === "bad_proxy" ? cause.message : `no answer (${cause.code})`;
      return { kind: "retryable", error: new OtlpError("network_error", why, { cause }) };
    },
  );
}
