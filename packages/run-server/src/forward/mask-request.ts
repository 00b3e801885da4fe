import { isSecret, MASK, maskSecretBytes, maskSecrets } from "@x/user-text";
import protobuf from "protobufjs";
import { parseJson } from "../otlp/decode-json.js";
import { messageType } from "../otlp/schema.js";
import type { EncodedRequest } from "../store/outbox.js";

/** The fields of OTLP, in either encoding, that hold a job's own words. */
const TEXTS = new Set(["stringValue", "message", "name", "eventName"]);

/** A received request with its secrets masked. One that holds none stays as it came. */
export function maskRequest({ signal, encoding, body }: EncodedRequest): Buffer {
  let hasSecret = false;
  const seen = new Map<string, string>();
  function mask(text: string, key: unknown): string {
    const masked = seen.get(text) ?? maskSecrets(text);
    seen.set(text, masked);
    return typeof key === "string" && isSecret(key, text) ? MASK : masked;
  }

  /** Each record is often one line, and a secret may stand on the line under its name. */
  function maskBodies(records: { body?: { stringValue?: unknown } | null }[]): void {
    const bodies = records.flatMap((record) =>
      typeof record?.body?.stringValue === "string" ? record.body : [],
    );
    const texts = bodies.map(({ stringValue }) => String(stringValue).replace(/\n$/, ""));
    const joined = texts.join("\n");
    const masked = maskSecrets(joined);
    if (masked === joined) return;
    hasSecret = true;
    const lines = masked.split("\n").reverse();
    for (const [at, body] of bodies.entries())
      body.stringValue =
        texts[at]?.replace(/(?<=^|\n)[^\n]*/g, () => lines.pop() ?? "") +
        (String(body.stringValue).endsWith("\n") ? "\n" : "");
  }

  /** `key` is that of the attribute which the message is within. */
  function walk(message: Record<string, unknown>, key: unknown): void {
    for (const [name, value] of Object.entries(message)) {
      if (name === "logRecords" && Array.isArray(value)) maskBodies(value);
      if (TEXTS.has(name) && typeof value === "string") message[name] = mask(value, key);
      else if (name === "bytesValue" && value) {
        const bytes = Buffer.from(value as string, "base64");
        const masked = maskSecretBytes(bytes);
        if (!bytes.equals(masked)) message[name] = masked.toString("base64");
      } else if (value instanceof Object && !(value instanceof Uint8Array))
        walk(value as typeof message, message.key ?? key);
      hasSecret ||= !Object.is(message[name], value);
    }
  }

  const type = messageType(signal);
  const reader = Object.assign(protobuf.Reader.create(body), { discardUnknown: false });
  const request = encoding === "json" ? (parseJson(body.toString()) as object) : type.decode(reader);
  walk(request as Record<string, unknown>, undefined);
  if (!hasSecret) return body;
  return Buffer.from(encoding === "json" ? JSON.stringify(request) : type.encode(request).finish());
}
