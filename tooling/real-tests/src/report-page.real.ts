import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { renderComparisonHtml, renderHtml } from "@x/run-view/html";
import { xtrain } from "@x/testkit/cli";
import { corpusPath } from "@x/testkit/corpus";
import { findPeer } from "@x/testkit/peers";
import { tempDir } from "@x/testkit/temp-dir";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { reportQuoting, rlReport, torchrunReport } from "../../../packages/run-view/src/testing/reports.js";

const executablePath = findPeer("chromium");
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

describe.skipIf(!executablePath)("in Chromium", () => {
  let browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser.close());

  /** `problems` gets every error, every breach of the page's policy and every request beyond the page. */
  async function open(html, options = {}) {
    const url = pathToFileURL(join(tempDir({ "r.html": html }), "r.html")).href;
    const page = await browser.newPage(options);
    onTestFinished(() => page.close());
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => problems.push(message.text()));
    page.on("request", (request) => request.url() !== url && problems.push(request.url()));
    await page.goto(url);
    return { page, problems };
  }
  const drawn = (page) => expect.poll(() => page.locator(".plot:visible:not(:has(canvas))").count()).toBe(0);
  const pixelsOf = (page, name) =>
    page.locator(`[data-chart="${name}"] canvas`).evaluate((canvas) => canvas.toDataURL());
  const overflow = (page) =>
    page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
  const resetButton = (page) => page.locator("[data-action=reset]");

  async function areaOf(page, name) {
    const area = page.locator(`[data-chart="${name}"] .area`);
    await area.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await area.boundingBox();
    return (share) => ({ x: x + share * width, y: y + height / 2 });
  }
  async function drag(page, name, from, to) {
    const at = await areaOf(page, name);
    await page.mouse.move(at(from).x, at(from).y);
    await page.mouse.down();
    await page.mouse.move(at(to).x, at(to).y, { steps: 3 });
    await page.mouse.up();
  }

  it.each(["elastic-metrics", "exception-record", "nan-loss", "refit-barrier", "restart-then-crash"])(
    "draws every chart of %s on a phone, with no error, request or overflow",
    async (run) => {
      const { page, problems } = await open(renderHtml(torchrunReport(run)), PHONE);
      await page
        .locator("details")
        .evaluateAll((folds) => folds.map((fold) => fold.setAttribute("open", "")));
      await drawn(page);
      expect(await page.locator("canvas").count()).toBeGreaterThan(0);
      expect({ problems, overflow: await overflow(page) }).toEqual({ problems: [], overflow: 0 });
    },
  );

  it("shows the command's evidence among its neighbours", async () => {
    const log = corpusPath("torchrun", "exception", "stamped.log");
    const { page } = await open((await xtrain(["report", log, "--html", "-"])).stdout);
    const rows = await page.locator(".verdict .log:visible samp").allTextContents();
    expect(rows.slice(0, 5)).toEqual(readFileSync(log, "utf8").split("\n").slice(88, 93));
  });

  it("zooms all the charts by a drag, reads out values, and zooms back", async () => {
    const { page, problems } = await open(renderHtml(rlReport({ crashAfter: 26 })));
    await drawn(page);
    const whole = await pixelsOf(page, "phases per step");
    await drag(page, "reward", 0.25, 0.5);
    expect(await resetButton(page).textContent()).toBe("Reset zoom (10 to 21)");
    await expect.poll(() => pixelsOf(page, "phases per step")).not.toBe(whole);
    const { x, y } = (await areaOf(page, "kl"))(0.9);
    await page.mouse.move(x, y);
    await expect.poll(() => page.locator('[data-chart="kl"] .readout').textContent()).toBe("step 20: 0.005");
    expect(await page.locator('[data-chart="reward"] .readout').textContent()).toMatch(/^step 20: /);
    await resetButton(page).click();
    await expect.poll(() => pixelsOf(page, "phases per step")).toBe(whole);

    const linear = await pixelsOf(page, "kl");
    await page.getByText("Log scale").click();
    await expect.poll(() => pixelsOf(page, "kl")).not.toBe(linear);
    expect(problems).toEqual([]);
  });

  it("zooms a comparison by touch", async () => {
    const runs = [rlReport(), rlReport({ weightSync: 25, crashAfter: 26 })].map((report) => ({
      name: "run",
      report,
    }));
    const { page, problems } = await open(renderComparisonHtml(...runs), PHONE);
    await drawn(page);
    const at = await areaOf(page, "reward");
    const session = await page.context().newCDPSession(page);
    for (const [type, ...shares] of [
      ["touchStart", 0.25],
      ["touchMove", 0.4],
      ["touchMove", 0.5],
      ["touchEnd"],
    ])
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: shares.map(at) });
    await expect.poll(() => resetButton(page).textContent()).toBe("Reset zoom (10 to 21)");
    expect({ problems, overflow: await overflow(page) }).toEqual({ problems: [], overflow: 0 });
  });

  it("follows the system into dark mode, charts included", async () => {
    const { page } = await open(renderHtml(rlReport()), { colorScheme: "light" });
    await drawn(page);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const [light, chart] = [await background(), await pixelsOf(page, "reward")];
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await background()).not.toBe(light);
    await expect.poll(() => pixelsOf(page, "reward")).not.toBe(chart);
  });

  it("shows markup from a log as text", async () => {
    const text = `</script><b id="leak">"'${"x".repeat(200)}`;
    const { page, problems } = await open(renderHtml(reportQuoting(text), { title: text }), PHONE);
    await drawn(page);
    expect(await page.locator(".message").textContent()).toBe(text);
    expect({ problems, leaks: await page.locator("#leak").count(), overflow: await overflow(page) }).toEqual({
      problems: [],
      leaks: 0,
      overflow: 0,
    });
  });

  it("still shows curves where scripts do not run", async () => {
    const { page } = await open(renderHtml(rlReport()), { javaScriptEnabled: false });
    expect(await page.locator('[data-chart="reward"] polyline').isVisible()).toBe(true);
    expect(await resetButton(page).isVisible()).toBe(false);
  });
});
