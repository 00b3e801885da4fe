import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { xtrain } from "@x/testkit/cli";
import { startCollector } from "@x/testkit/otlp-collector";
import { gaugeRequest, logRequest, pairs, postOtlp } from "@x/testkit/otlp-requests";
import { probeLine, probeLines, writeProbedRun } from "@x/testkit/simulated-probe";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";
import { OUT_OF_MEMORY, reportOf, start, stepLines, until } from "../../test/setup.js";

const ranked = (rank, text) => text.replace(/^(?=.)/gm, `[rank${rank}]: `);
const ECHO = `Traceback (most recent call last):
  File "train.py", line 12, in <module>
RuntimeError: [../third_party/gloo/gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.0.0.2]:4511
`;

it("gives one report for three nodes, and names the cause though its echoes came first", async () => {
  const backend = await startCollector();
  const head = await start({ token: "t", otlp: { kind: "url", endpoint: backend.url } });
  const get = async (path) =>
    (await fetch(head.url + path, { headers: { authorization: "Bearer t" } })).json();
  const nodes = [];
  for (const node of ["n0", "n1", "n2"])
    nodes.push(
      await start({
        cwd: tempDir({ "train.log": "" }),
        tail: ["train.log"],
        run: "job",
        node,
        head: { url: head.url, token: "t" },
      }),
    );
  const write = async (index, text) => {
    appendFileSync(nodes[index].path("train.log"), text);
    await until(() => expect(head.stored().some((stored) => stored.endsWith(text))).toBe(true));
  };
  for (const rank of [0, 1, 2]) await write(rank, `rank ${rank} is up\n`);
  for (let step = 1; step <= 5; step++) await write(0, stepLines(step, step));
  await write(0, ranked(0, ECHO));
  await write(2, ranked(2, ECHO));
  await write(1, ranked(1, OUT_OF_MEMORY));

  await until(async () => {
    const { status, steps, attempts, failure } = await get("/api/runs/job/report");
    expect([status, steps.last, attempts.length]).toEqual(["failed", 5, 1]);
    expect(failure).toMatchObject({ kind: "cuda_oom", rank: 1, lastStep: 5 });
    expect(failure.evidence[0]).toMatchObject({ file: `n1:${nodes[1].path("train.log")}`, line: 4 });
  });
  expect(await get("/api/runs")).toHaveLength(1);
  await head.close({ timeoutMs: 40_000 });
  expect(backend.spans.map(({ name }) => name)).toContain("run");
  expect(backend.requests.filter(({ body }) => body.includes("is up"))).toEqual([]);
});

it("drops repeats and overlaps by offset, and puts late pieces in their place", async () => {
  const head = await start();
  const text = stepLines(1, 9);
  for (const [from, to] of [
    [100, 150],
    [0, 30],
    [0, 30],
    [20, 120],
    [140, text.length],
    [0, text.length],
  ]) {
    const attributes = pairs({
      "xtrain.run": "job",
      "xtrain.source": "n:a.log",
      "xtrain.offset": from,
      "xtrain.folder": "{}",
    });
    await postOtlp(
      head.url,
      "logs",
      logRequest({}, [{ body: { stringValue: text.slice(from, to) }, attributes }]),
      "protobuf",
    );
    await head.report();
  }
  expect(head.stored()).toEqual([text]);
  expect((await head.report()).series.loss.map(([step]) => step)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
  expect((await head.get("/api/runs/job/log?limit=1")).lines).toMatchObject([{ line: 9 }]);
});

it("keeps the new log of a node that lost its store, and takes the same log again for a repeat", async () => {
  const head = await start();
  const cwd = tempDir();
  const BANNER = "loading the model\n";
  const [first, second] = [BANNER + stepLines(1, 9), BANNER + stepLines(7, 12) + OUT_OF_MEMORY];
  for (const [index, text] of [first, first, second].entries()) {
    writeFileSync(join(cwd, "a.log"), BANNER);
    const options = { cwd, tail: ["a.log"], run: "job", node: "n", dataDir: join(cwd, `store-${index}`) };
    for (const piece of ["", text.slice(BANNER.length)]) {
      appendFileSync(join(cwd, "a.log"), piece);
      const node = await start({ ...options, head: { url: head.url } });
      expect(await node.close({ timeoutMs: 40_000 })).toBe(true);
    }
  }
  expect(head.stored()).toEqual([first, second]);
  await until(async () => {
    const { failure, steps } = await head.report();
    expect([failure.kind, failure.evidence[0].file, steps.last]).toEqual([
      "cuda_oom",
      `n#2:${join(cwd, "a.log")}`,
      12,
    ]);
  });
});

it("carries bytes that are not UTF-8, a run folder's exit and received metrics", async () => {
  const head = await start();
  const cwd = tempDir({ "a.log": Buffer.from([0x61, 0xff, 0x0a]) });
  await xtrain(
    ["run", "--", process.execPath, "-e", "console.log('step 1/9 loss=1.0'); process.exitCode = 3"],
    { cwd },
  );
  const node = await start({ cwd, tail: ["a.log", ".xtrain/runs"], run: "job", head: { url: head.url } });
  await postOtlp(node.url, "metrics", gaugeRequest({ "xtrain.run": "job" }, { watts: [[1, 700]] }));
  expect(await node.close({ timeoutMs: 40_000 })).toBe(true);
  const { id } = head.store.output.sources("job").find(({ name }) => name.endsWith("a.log"));
  expect([...head.store.output.from(id, 0)][0].bytes).toEqual(Buffer.from([0x61, 0xff, 0x0a]));
  expect(await head.report()).toMatchObject({
    status: "failed",
    exit: { code: 3 },
    series: { watts: [[0, 700]] },
  });
});

it("joins what the probe measured on two nodes, and names the slow rank", async () => {
  const head = await start();
  const step = (_, rank) => ({ ms: { backward: 100, optimizer: rank === 9 ? 550 : 50 } });
  const values = {
    "args.hub_token": "***",
    "args.max_tokens": 512,
    "args.eos_token": "</s>",
    argv: "t.py --token ***",
  };
  const dirs = [];
  for (const ranks of [
    [0, 1],
    [8, 9],
  ]) {
    const cwd = tempDir();
    const lines = [
      ...probeLines({ ranks, step }),
      probeLine(71, "settings", { pid: 10_000 + ranks[0], values }),
    ];
    dirs.push(writeProbedRun(join(cwd, "runs", `on-${ranks[0]}`), { lines }));
    const node = await start({
      cwd,
      tail: ["runs"],
      run: "job",
      node: `n${ranks[0]}`,
      head: { url: head.url },
    });
    expect(await node.close({ timeoutMs: 40_000 })).toBe(true);
  }
  const { ranks, series, steps } = await reportOf(...dirs);
  expect(ranks.map(({ rank }) => rank)).toEqual([0, 1, 8, 9]);
  expect(await head.get("/api/runs")).toMatchObject([{ status: "succeeded" }]);
  expect(await head.report()).toMatchObject({
    ranks,
    series,
    steps,
    config: values,
    findings: [{ id: "slow-rank", rank: 9 }],
  });
});

const SECRET = "Zq7xW9kP2mVb8Lr4Tn6Yc3Hd5Jf1Gs0A";

it("sends no secret, though it is cut by a restart of the node, and the head's verdict is the node's", async () => {
  const [head, wire] = [await start(), await startCollector()];
  const text = `${stepLines(1, 5)}+ git clone https://${SECRET}@example.com/a\nwandb login ${SECRET}\n${OUT_OF_MEMORY}`;
  const cut = text.indexOf(SECRET) + 20;
  for (const { url } of [head, wire]) {
    const options = { cwd: tempDir({ "a.log": "" }), tail: ["a.log"], run: "job", head: { url } };
    for (const piece of [text.slice(0, cut), text.slice(cut)]) {
      const node = await start(options);
      appendFileSync(node.path("a.log"), piece);
      expect(await node.close({ timeoutMs: 40_000 })).toBe(true);
    }
  }
  expect(wire.requests.map(({ body }) => body).join()).toMatch(/^(?!.*(Zq7x|Gs0A)).*wandb login/s);
  expect(head.stored()).toEqual([text.replaceAll(SECRET, "*".repeat(SECRET.length))]);
  await until(async () => {
    const { failure, steps } = await head.report();
    expect([failure.kind, failure.evidence[0].line, steps.last]).toEqual(["cuda_oom", 10, 5]);
  });
});

it.each(["json", "protobuf"])(
  "masks the %s requests that it passes on, and keeps the rest of them",
  async (encoding) => {
    const wire = await startCollector();
    const node = await start({ head: { url: wire.url } });
    const record = {
      timeUnixNano: "1700000000000000001",
      severityText: "INFO",
      body: { stringValue: `export HF_TOKEN=${SECRET}` },
      attributes: [
        ...pairs({ api_key: SECRET, rank: -3 }),
        { key: "b", value: { bytesValue: btoa(`pwd=${SECRET}`) } },
      ],
    };
    await postOtlp(node.url, "logs", logRequest({}, [record]), encoding);
    await node.close({ timeoutMs: 40_000 });
    expect(wire.requests[0].body.includes("Zq7x")).toBe(false);
    expect(wire.logs).toMatchObject([{ timeUnixNano: record.timeUnixNano, severityText: "INFO" }]);
    expect(wire.logs[0].body).toBe("export HF_TOKEN=***");
    expect(wire.logs[0].attributes).toEqual({
      api_key: "***",
      rank: -3,
      b: Buffer.from("pwd=".padEnd(36, "*")),
    });
  },
);
