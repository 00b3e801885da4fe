import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import { isLoopbackHost } from "@x/http-retry";
import { RequestError } from "../otlp/request-error.js";
import type { Settings } from "../settings.js";
import { peerUid } from "./peer-uid.js";

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

function tokenIn(authorization = ""): string {
  const [, scheme = "", value = ""] = /^(\w+) +(\S+)$/.exec(authorization) ?? [];
  if (/^bearer$/i.test(scheme)) return value;
  // A browser cannot be told to send a bearer token, but it can ask for a password.
  return /^basic$/i.test(scheme)
    ? Buffer.from(value, "base64")
        .toString()
        .replace(/^[^:]*:/, "")
    : "";
}

const isToken = (given: string, token: string): boolean => timingSafeEqual(digest(given), digest(token));

/** They hold no output, and are used by scrapers and senders that run as other users. */
const OPEN_TO_ALL_USERS = /^\/(?:metrics|v1\/(?:logs|metrics|traces))$/;

export type Access = Pick<Settings, "host" | "token" | "allowUnauthenticated" | "linkToken" | "procDir">;

const uids = new WeakMap<Socket, Promise<number | undefined>>();

async function checkOwner({ socket }: IncomingMessage, procDir: string): Promise<void> {
  if (!uids.has(socket)) uids.set(socket, peerUid(socket, procDir));
  const uid = await uids.get(socket);
  if (uid === 0 || (uid !== undefined && uid === process.geteuid?.())) return;
  throw new RequestError(
    403,
    "only the user who started this server may read its runs. To let others in, start it with XTRAIN_SIDECAR_TOKEN set, and give them that token.",
  );
}

/** A browser says where a request comes from, and sends the user's password along whichever page asks. */
export function checkOrigin({ method, headers }: IncomingMessage): void {
  if (method === "GET" || method === "HEAD") return;
  const { origin, host, "sec-fetch-site": site } = headers;
  // Behind a proxy the Host header may not be the page's, and a browser's own word holds.
  const isOwn = site ? site === "same-origin" : origin === undefined || URL.parse(origin)?.host === host;
  if (!isOwn) throw new RequestError(403, "a page from another origin may not write to this server");
}

/** Throws for a request that may not be answered. */
export async function checkAccess(
  request: IncomingMessage,
  { path, token: inLink }: { path: string; token?: string | undefined },
  access: Access,
): Promise<void> {
  const { host, token, linkToken } = access;
  const given = tokenIn(request.headers.authorization);
  // A web page can point a name of its own at 127.0.0.1, and then read the answers.
  if (isLoopbackHost(host) && !isLoopbackHost((request.headers.host ?? "").replace(/:\d+$/, "")))
    throw new RequestError(
      403,
      "this server listens on loopback, so the Host header must be localhost or a loopback address",
    );
  if (token && !isToken(given, token))
    throw new RequestError(
      401,
      "send the value of XTRAIN_SIDECAR_TOKEN as a bearer token, or as the password in a browser",
    );
  if (token || access.allowUnauthenticated || OPEN_TO_ALL_USERS.test(path)) return;
  if (!linkToken) return checkOwner(request, access.procDir);
  if (!isToken(inLink ?? given, linkToken))
    throw new RequestError(
      401,
      "open the link that the server printed at its start, or send the token in that link as a bearer token",
    );
}
