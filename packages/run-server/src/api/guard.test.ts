import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { connect } from "node:net";
import { gaugeRequest, postOtlp } from "@x/testkit/otlp-requests";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";
import { start } from "../../test/setup.js";
import { resolveSettings } from "../settings.js";
import { checkAccess } from "./guard.js";
import { peerUid } from "./peer-uid.js";

async function statusOf(url, headers = {}) {
  const [response] = await once(get(url, { headers, agent: false }), "response");
  return response.resume().statusCode;
}

it("checks the Host header on loopback", async () => {
  const { url } = await start({ allowUnauthenticated: true });
  const hosts = ["localhost:1", "127.0.0.1", "[::1]:4318", "site.example", "127.0.0.1.site.example:80"];
  expect(await Promise.all(hosts.map((host) => statusOf(`${url}/api/runs`, { host })))).toEqual([
    200, 200, 200, 403, 403,
  ]);
  const anywhere = { host: "0.0.0.0", allowUnauthenticated: true };
  await expect(
    checkAccess({ headers: { host: "node7:4318" } }, { path: "/" }, anywhere),
  ).resolves.toBeUndefined();
});

const READS = ["/", "/api/runs", "/api/runs/a/log", "/api/runs/a/report"];
const row = (local, remote, uid, inode = 7) =>
  `  1: ${local} ${remote} 01 0:0 00:0 0  ${uid}  0 ${inode} 1\n`;
const hex = (port) => port.toString(16).toUpperCase().padStart(4, "0");

it("on loopback, lets only its owner and root read runs", async () => {
  const procDir = tempDir({ "net/tcp": "" });
  const { url } = await start({ procDir });
  async function statusFor(uid, path) {
    const socket = connect(Number(new URL(url).port), "127.0.0.1");
    await once(socket, "connect");
    const [client, server] = [socket.localPort, socket.remotePort].map((port) => `0100007F:${hex(port)}`);
    writeFileSync(`${procDir}/net/tcp`, row(server, client, process.geteuid()) + row(client, server, uid));
    const [response] = await once(get(url + path, { createConnection: () => socket }), "response");
    return response.resume().statusCode;
  }
  for (const path of READS) expect(await statusFor(54321, path), path).toBe(403);
  for (const path of ["/healthz", "/metrics"]) expect(await statusFor(54321, path), path).toBe(200);
  for (const uid of [0, process.geteuid()]) expect(await statusFor(uid, "/api/runs")).toBe(200);
  // The table has no row for these connections.
  expect(await statusOf(`${url}/api/runs`)).toBe(403);
  expect((await postOtlp(url, "metrics", gaugeRequest({}, { x: [[1, 1]] }))).status).toBe(200);
});

it.each([
  ["::1", "00000000000000000000000001000000", 7, 1000],
  ["127.0.0.1", "0000000000000000FFFF00000100007F", 7, 1000],
  ["127.0.0.1", "0000000000000000FFFF00000200007F", 7, undefined],
  ["::1", "00000000000000000000000001000000", 0, undefined],
])("finds the user of %s in the IPv6 table's %s, inode %d", async (address, printed, inode, uid) => {
  const procDir = tempDir({ "net/tcp6": row(`${printed}:C000`, `${printed}:10DE`, 1000, inode) });
  const ends = { localAddress: address, localPort: 4318, remoteAddress: address, remotePort: 0xc000 };
  expect(await peerUid(ends, procDir)).toBe(uid);
});

it("prints a link with a token where the system does not tell who connects", async () => {
  const { url, link } = await start({ procDir: tempDir() });
  const token = new URL(link).searchParams.get("token");
  for (const path of READS) expect(await statusOf(`${url}${path}?token=wrong`), path).toBe(401);
  expect(await statusOf(`${url}/api/runs`)).toBe(401);
  expect([await statusOf(link), await statusOf(`${url}/metrics`)]).toEqual([200, 200]);
  expect(await statusOf(`${url}/api/runs`, { authorization: `Bearer ${token}` })).toBe(200);
});

it("with a token, leaves only /healthz open", async () => {
  const { url } = await start({ token: "s3cret\n" });
  for (const path of ["/", "/metrics", "/api/runs", "/api/runs/a/log", "/v1/logs", "/nothing"])
    expect(await statusOf(url + path, { authorization: "Bearer wrong" }), path).toBe(401);
  expect(await statusOf(`${url}/metrics`)).toBe(401);
  expect(await statusOf(`${url}/healthz`)).toBe(200);
  expect(await statusOf(`${url}/metrics`, { authorization: "Bearer s3cret" })).toBe(200);
  expect(await statusOf(url, { authorization: `Basic ${btoa("me:s3cret")}` })).toBe(200);
});

it("needs a token or an opt-out for any other address", () => {
  const options = { cwd: "/", dataDir: "d", port: 0, host: "0.0.0.0" };
  expect(() => resolveSettings({ ...options, token: " " })).toThrow("XTRAIN_SIDECAR_TOKEN");
  expect(resolveSettings({ ...options, token: "t" }).host).toBe("0.0.0.0");
  expect(resolveSettings({ ...options, allowUnauthenticated: true }).host).toBe("0.0.0.0");
});
