import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { corpusPath } from "@x/testkit/corpus";
import { findPeer } from "@x/testkit/peers";
import { tempDir } from "@x/testkit/temp-dir";
import { chromium } from "playwright-core";
import { describe, expect, it, onTestFinished } from "vitest";
import { shellIn, useWheel } from "../../release/src/wheel/use-wheel.js";

const [python, uv, executablePath] = ["python", "uv", "chromium"].map(findPeer);

const JOB = `import os, torch
torch.distributed.init_process_group("gloo")
model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(8, 1))
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for step in range(20):
    model(torch.randn(16, 8)).square().mean().backward()
    optimizer.step()
    optimizer.zero_grad()
torch.distributed.barrier()
if os.environ["RANK"] == "1":
    raise ValueError("no more data")
torch.distributed.barrier()
`;

describe.skipIf(!python)("the wheel", () => {
  const wheel = useWheel(python, "--system-site-packages");

  it("measures a torchrun job that prints no steps, and says why it died", async () => {
    const { sh } = shellIn(wheel.venv, { "job.py": JOB });
    const torchrun = "python -m torch.distributed.run --standalone --local-addr 127.0.0.1 --nproc-per-node 2";
    const printed = await sh(`GLOO_SOCKET_IFNAME=lo xtrain run -- ${torchrun} job.py 2>&1 || echo "exit $?"`);
    expect(printed).toMatch(/FAILED.*ValueError: no more data.*exit 1\n$/s);
    const report = JSON.parse(
      await sh("python -c 'import json, xtrain; print(json.dumps(xtrain.report()))'"),
    );
    expect(report).toMatchObject({
      status: "failed",
      failure: { rank: 1 },
      ranks: [{ rank: 0 }, { rank: 1 }],
    });
    expect(report.series.loss.length).toBeGreaterThan(10);
  });

  it.skipIf(!uv)("starts when uv installs it", async () => {
    const venv = join(tempDir(), "env");
    const { sh } = shellIn(venv);
    await sh(`export UV_OFFLINE=1 UV_CACHE_DIR=cache; '${uv}' venv --python '${python}' '${venv}'
      '${uv}' pip install --python '${venv}' '${wheel.path}'`);
    expect(await sh("xtrain run -- echo hello")).toBe("hello\n");
  });

  it.skipIf(!executablePath)("shows two reports in one notebook, each apart from its styles", async () => {
    const { cwd, sh } = shellIn(wheel.venv, {
      "cell.py": "import sys, xtrain\nfor log in sys.argv[1:]: print(xtrain.report(log)._repr_html_())",
    });
    const logs = ["clean", "exception"].map((name) => `'${corpusPath("torchrun", name, "stamped.log")}'`);
    const cells = await sh(`python cell.py ${logs.join(" ")}`);
    const notebook = join(cwd, "notebook.html");
    writeFileSync(
      notebook,
      `<meta charset="utf-8"><style>main, canvas { display: none !important }</style>${cells}`,
    );
    const browser = await chromium.launch({ executablePath });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 1000, height: 1500 } });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(`file://${notebook}`);
    for (const [at, status] of [/succeeded/i, /failed/i].entries()) {
      const frame = page.locator("iframe").nth(at).contentFrame();
      expect(await frame.locator("main").innerText()).toMatch(status);
      await frame.locator('[data-chart="loss"]').scrollIntoViewIfNeeded();
      await frame.locator('[data-chart="loss"] canvas').waitFor({ state: "visible" });
    }
    expect(await page.evaluate(() => [document.styleSheets.length, document.scripts.length])).toEqual([1, 0]);
    expect(errors).toEqual([]);
  });
});
