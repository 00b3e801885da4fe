import { cpSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { tempDir } from "@x/testkit/temp-dir";
import { describe, expect, it } from "vitest";
import { expectCliWorks, expectSidecarWorks, LOG } from "../install/expect-apps-work.js";
import { listFiles } from "../list-files.js";
import { run } from "../run.js";
import { publicPackages, REPO } from "../workspace.js";
import { shellIn, useWheel } from "./use-wheel.js";

const wheel = useWheel("python3");
const versionOf = (name) => publicPackages().find((pkg) => pkg.name === name).version;

function shell(files) {
  const made = shellIn(wheel.venv, files);
  cpSync(LOG, join(made.cwd, "train.log"));
  return made;
}
const python = async (code) => JSON.parse(await shell({ "cell.py": code }).sh("python cell.py"));

describe("the file", () => {
  it("lists every file in RECORD, with its hash and size", async () => {
    const [listed, held] = await python(`import base64, csv, hashlib, json, zipfile
z = zipfile.ZipFile(${JSON.stringify(wheel.path)})
record = next(name for name in z.namelist() if name.endswith("/RECORD"))
digest = lambda data: base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
row = lambda name, data: [name, "", ""] if name == record else [name, "sha256=" + digest(data), str(len(data))]
print(json.dumps([list(csv.reader(z.read(record).decode().splitlines())), [row(n, z.read(n)) for n in z.namelist()]]))`);
    expect(listed).toEqual(held);
  });

  it("carries the licences, its tag and the CLI's version, and asks for no other package", async () => {
    const found = await python(`import importlib.metadata, json
d = importlib.metadata.distribution("xtrain")
files = ["WHEEL", "licenses/NODE-LICENSE.txt", "licenses/THIRD-PARTY-NOTICES.txt"]
print(json.dumps([d.version, d.requires, *map(d.read_text, files)]))`);
    const [version, requires, WHEEL, licence, notices] = found;
    expect([version, requires]).toEqual([versionOf("@x/cli"), null]);
    expect(basename(wheel.path)).toBe(`xtrain-${version}-${/^Tag: (.*)/m.exec(WHEEL)[1]}.whl`);
    expect(licence).toMatch(/^Node\.js is licensed.*V8.*OpenSSL/s);
    const installed = publicPackages("apps").flatMap((app) => Object.keys(app.dependencies));
    for (const name of ["commander", "pino", "preact", "uplot", ...installed])
      expect(`\n${notices}`).toContain(`\n${name} `);
  });

  it("adds only its two commands, and leaves nothing once it is uninstalled", async () => {
    const venv = tempDir();
    await run("python3", ["-m", "venv", venv]);
    const { sh } = shellIn(venv);
    const [files, commands] = [listFiles(venv), readdirSync(join(venv, "bin"))];
    await sh(`pip install --no-index '${wheel.path}'; xtrain run -- python -c pass; python -m xtrain report`);
    const added = readdirSync(join(venv, "bin")).filter((name) => !commands.includes(name));
    expect(added).toEqual(["xtrain", "xtrain-sidecar"]);
    await sh("pip uninstall --yes xtrain");
    expect(listFiles(venv)).toEqual(files);
    await expect(sh("python -c 'import xtrain'")).rejects.toThrow("No module named 'xtrain'");
  });
});

describe("with no Node on PATH", () => {
  it("gives the real versions", async () => {
    const printed = await shell().sh(
      "command -v node || echo none; xtrain --version; python -m xtrain --version; xtrain-sidecar --version",
    );
    expect(printed.split("\n")).toEqual(["none", ...["@x/cli", "@x/cli", "@x/sidecar"].map(versionOf), ""]);
  });

  it("runs, reports and serves", () => expectCliWorks(join(wheel.venv, "bin"), shell()));

  it("runs the sidecar", () => expectSidecarWorks(join(wheel.venv, "bin"), shell()));

  it("measures a job with the probe, and watches its run", async () => {
    // This stage has no torch, so the job trains on the probe's stand-in for it.
    const fixtures = join(REPO, "tooling/real-tests/src/probe/fixtures");
    const { sh } = shell();
    await sh(`PYTHONPATH='${fixtures}/fake-cuda' xtrain run -- python -B '${fixtures}/on_fake_cuda.py'`);
    expect(JSON.parse(await sh("xtrain report --json")).ranks).toMatchObject([{ steps: 20 }]);
    expect(await sh("xtrain watch --plain")).toMatch(/succeeded/i);
  });

  it("gives a job a terminal", async () => {
    const job = '["xtrain", "run", "--", "sh", "-c", "test -t 1 && test -t 2 && echo has a terminal"]';
    const printed = await shell({
      "terminal.py": `import os, pty, subprocess, sys
ours, theirs = pty.openpty()
xtrain = subprocess.Popen(${job}, stdin=theirs, stdout=theirs, stderr=theirs)
os.close(theirs)
try:
    while data := os.read(ours, 4096): sys.stdout.buffer.write(data)
except OSError: pass
sys.exit(xtrain.wait())`,
    }).sh("python terminal.py");
    expect(printed).toMatch(/^has a terminal\r\n.*SUCCEEDED/s);
  });

  it("answers an MCP client", async () => {
    const { sh } = shell({
      "client.py": `import json, subprocess
server = subprocess.Popen(["xtrain", "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
def send(**message): print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
client = {"name": "test", "version": "1"}
send(id=1, method="initialize", params={"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client})
hello = json.loads(server.stdout.readline())
send(method="notifications/initialized")
send(id=2, method="tools/call", params={"name": "list_runs", "arguments": {}})
print(json.dumps([hello, json.loads(server.stdout.readline())]))
server.stdin.close()
raise SystemExit(server.wait())`,
    });
    await sh("xtrain run --name my-job -- cat train.log");
    const [hello, listed] = JSON.parse(await sh("python client.py"));
    expect(hello.result.serverInfo.version).toBe(versionOf("@x/cli"));
    expect(listed.result.content[0].text).toMatch(/my-job.*succeeded/s);
  });

  it("checks a LoRA config", async () => {
    const examples = join(REPO, "docs/examples/lora");
    const checked = await shell().sh(
      `cd '${examples}'; xtrain lora check lora.json --model qwen3-8b || true`,
    );
    expect(checked).toMatch(/LoRA on +\d+ modules: q_proj/);
  });
});

describe("the launcher", () => {
  const ENV = "env -0 | tr '\\n\\0' ' \\n' | sort";
  const added = /^(_|XTRAIN_ATTEMPT\w*|PYTHONUNBUFFERED|MX_REFIT_TIMING_STDOUT)=.*\n/gm;

  it.each([
    ["the C locale", "unset LANG LC_ALL LC_CTYPE"],
    ["a locale that Python would have chosen too", "unset LC_ALL; export LC_CTYPE=C.UTF-8"],
    ["NODE_OPTIONS that would stop our Node", "export NODE_OPTIONS='--require /no/such.js'"],
  ])("passes on the environment with %s", async (_, setUp) => {
    const { sh } = shell();
    const bare = await sh(`${setUp}; ${ENV}`);
    const recorded = await sh(`${setUp}; xtrain run --no-probe -- 2>stderr ${ENV}`);
    expect(recorded.replace(added, "")).toBe(bare.replace(added, ""));
    expect(await sh("cat stderr")).toContain("SUCCEEDED");
  });

  it("leaves the job its exit status, and the signals that Python ignores", async () => {
    const script = `for end in 'exit 7' 'kill -PIPE $$' 'kill -XFSZ $$'; do
      (ulimit -c 0; $RUN sh -c "$end") || echo $?; done`;
    const { sh } = shell();
    expect(await sh(`RUN='xtrain run --'; ${script}`)).toBe("7\n141\n153\n");
  });

  it.runIf(process.platform === "linux")("leaves the job its input and its descriptors", async () => {
    const job = `bash -c 'cat >&7; ls /proc/self/fd' 7>&1`;
    const { sh } = shell();
    expect(await sh(`echo in | xtrain run -- ${job} | sort`)).toBe(await sh(`echo in | ${job} | sort`));
  });
});

describe("xtrain.report", () => {
  it("gives what the command prints, and its page in a frame", async () => {
    const { sh } = shell({
      "cell.py": `import json, pathlib, shutil, xtrain
shutil.copy("train.log", "-é.log")
report = xtrain.report(pathlib.Path("-é.log"))
print(json.dumps([report, report.html, report._repr_html_()]))`,
    });
    const [report, html, shown] = JSON.parse(await sh("NODE_OPTIONS=--no-such-flag python -W error cell.py"));
    expect(report).toEqual(JSON.parse(await sh("xtrain report --json -- -é.log")));
    expect(html).toBe(await sh("xtrain report --html - -- -é.log"));
    expect(shown.match(/<\w+/g)).toEqual(["<div", "<iframe"]);
  });

  it.each([
    ['"missing.log"', /^missing\.log /],
    ["", /run/],
    ['"train.log", gpu_price=-1', /gpu-price/],
  ])("raises the command's message for report(%s)", async (args, message) => {
    const raised = await python(`import json, xtrain
try: xtrain.report(${args})
except xtrain.ReportError as error: print(json.dumps(str(error)))`);
    expect(raised).toMatch(message);
  });
});
