import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { XTRAIN_BIN } from "@x/testkit/cli";
import { findPeer } from "@x/testkit/peers";
import { getJson, spawnServer } from "@x/testkit/sidecar";
import { writeWeek } from "@x/testkit/simulated-week";
import { tempDir } from "@x/testkit/temp-dir";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";

const executablePath = findPeer("chromium");
const MARKUP = '<img src=x onerror="document.title=1">';
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" };
const PATIENCE_MS = 90_000;

const lossAt = (step) => (step === 4312 ? 11.00492 : Number((11 + Math.sin(step) / 10).toFixed(5)));
const stepLines = (from, to, total) =>
  Array.from(
    { length: to - from + 1 },
    (_, at) => `step ${from + at}/${total} loss=${lossAt(from + at)} lr=0.001\n`,
  ).join("");
const poll = (read) => expect.poll(read, { timeout: PATIENCE_MS });

describe.skipIf(!executablePath)("the dashboard in Chromium", () => {
  let browser;
  let server;
  let cwd;
  let url;
  let runs;
  const idOf = (part) => runs.find(({ name }) => name.includes(part)).id;

  beforeAll(async () => {
    cwd = mkdtempSync(join(tmpdir(), "xtrain-week-"));
    writeWeek(cwd, 10);
    writeFileSync(
      join(cwd, "logs", "long.log"),
      `${stepLines(1, 501, 50_000)}opened shard-7\n${stepLines(502, 50_000, 50_000)}`,
    );
    writeFileSync(join(cwd, "logs", "<b>live.log"), `${MARKUP}\n${stepLines(1, 500, 9000)}`);
    server = spawnServer(["--tail", "logs/*"], { cwd, command: [XTRAIN_BIN, "serve"] });
    browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
    url = await server.url;
    await vi.waitFor(async () => {
      runs = await getJson(`${url}/api/runs`);
      expect(runs.filter(({ step, cause }) => step || cause)).toHaveLength(20);
      expect(runs.some(({ step }) => step === 50_000)).toBe(true);
    }, PATIENCE_MS);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.stop("SIGKILL");
    rmSync(cwd, { recursive: true });
  });

  /** Fails the test on an error in the page, a breach of its policy or a request beyond its address. */
  async function open(hash, { base = `${url}/`, ...options } = {}) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    page.setDefaultTimeout(PATIENCE_MS);
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => /Failed to load/.test(message.text()) || problems.push(message.text()));
    page.on("request", (each) => each.url().startsWith(base) || problems.push(each.url()));
    onTestFinished(async () => {
      await page.close();
      expect(problems).toEqual([]);
    });
    await page.goto(base + hash);
    return page;
  }
  const chartOf = (page, name) => page.locator(`[data-chart="${name}"]`);
  const readout = (page, name = "loss") => chartOf(page, name).locator(".readout").textContent();
  const column = (page, id) => page.locator(`tbody [data-column="${id}"]`).allTextContents();
  const hashOf = (page) => new URL(page.url()).hash;
  const loaded = (page, name = "loss") =>
    page.locator(`[data-chart="${name}"][aria-busy=false] canvas`).waitFor();
  async function point(page, share, name = "loss") {
    await loaded(page, name);
    const area = chartOf(page, name).locator(".area");
    await area.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await area.boundingBox();
    await page.mouse.move(x + share * width, y + height / 2);
  }

  it("goes from a group of failures to the fix and the line in the log, and Back again", async () => {
    const page = await open("");
    await page.getByRole("button", { name: /GPU memory.*2 runs, same error/ }).click();
    await page.locator(".remedy", { hasText: "Lower the micro-batch size" }).waitFor();
    expect([await column(page, "status"), await column(page, "args.batch_size")]).toEqual([
      ["Failed", "Failed"],
      ["16", "16"],
    ]);
    await page.locator("tbody a").first().click();
    await page.locator(".cited a").first().click();
    await page.locator(".docked .target", { hasText: "torch.OutOfMemoryError" }).waitFor();
    await page.goBack();
    await page.locator(".docked").waitFor({ state: "detached" });
    await page.goBack();
    await poll(() => column(page, "status")).toHaveLength(2);

    await page.goBack();
    await page.getByLabel("Search runs").fill("learning_rate=1e-3");
    await poll(() => column(page, "loss")).toEqual(["NaN"]);
    await page.getByLabel("Search runs").fill("stalled lora_r>8");
    await poll(() => column(page, "status")).toEqual(["Stalled"]);
  });

  it("sorts, ticks and overlays by keyboard, in the order of ticking, and a link restores the view", async () => {
    const page = await open("#runs?status=succeeded&q=sft");
    await page.getByRole("button", { name: "best eval_loss" }).press("Enter");
    const isRising = (cells) => cells.every((cell, at) => at === 0 || +cell >= +cells[at - 1]);
    await poll(async () => isRising(await column(page, "best_eval_loss"))).toBe(true);
    const names = await page.locator("tbody a").allTextContents();
    for (const key of ["j", "j", "j", "Space", "k", "k", "Space", "j", "Space"])
      await page.keyboard.press(key);
    await page.getByText("3 ticked").waitFor();
    await page.keyboard.press("c");
    await page.getByRole("columnheader", { name: "learning_rate" }).waitFor();
    await page.getByRole("button", { name: "Log scale" }).press("Space");
    await page.getByLabel("Smoothing").press("End");
    await page.getByRole("button", { name: "Time", exact: true }).press("Enter");

    const other = await open(hashOf(page));
    await point(other, 0.3);
    expect(await other.locator(".differences tbody a").allTextContents()).toEqual(
      [2, 0, 1].map((at) => names[at]),
    );
    expect(await other.locator("[aria-pressed=true]").allTextContents()).toEqual(["Time", "Log scale"]);
    await poll(() => other.locator(".tip-note").allTextContents()).toEqual(
      Array(3).fill(expect.stringContaining("smoothed")),
    );
  });

  it("zooms to the real points, reads them exactly, and jumps from a step to its line", async () => {
    const page = await open(`#run/${idOf("long.log")}`);
    await chartOf(page, "loss").getByText("thinned").waitFor();
    await point(page, 0.075);
    await page.mouse.down();
    await point(page, 0.105);
    await page.mouse.up();
    await chartOf(page, "loss").getByText("thinned").waitFor({ state: "detached" });
    const from = Number(/steps=(\d+)/.exec(hashOf(page))[1]);
    await chartOf(page, "loss").locator(".plot").focus();
    await page.keyboard.press("Home");
    for (let at = from; at < 4312; at += 4312 - at >= 20 ? 20 : 1)
      await page.keyboard.press(4312 - at >= 20 ? "Shift+ArrowRight" : "ArrowRight");
    expect([await readout(page), await readout(page, "lr")]).toEqual([
      "step 4,312: 11.00492",
      "step 4,312: 0.001",
    ]);
    await page.keyboard.press("Enter");
    await page.locator(".docked .target", { hasText: "step 4312/" }).waitFor();
    await page.keyboard.press("Escape");
    await page.locator(".docked").waitFor({ state: "detached" });
  });

  it("searches the whole log, shows a match among its neighbours, and scrolls on from there", async () => {
    const page = await open(`#run/${idOf("long.log")}?tab=log`);
    await page.getByText("step 50000/").waitFor();
    await page.keyboard.press("/");
    await page.keyboard.type("shard-7");
    await page.getByText("1 matching line").waitFor();
    await page.getByRole("link", { name: "502" }).click();
    await page.locator(".target", { hasText: "opened shard-7" }).waitFor();
    await poll(() =>
      page.locator(".lines").evaluate((box) => {
        box.scrollTop = 0;
        return box.firstChild.textContent;
      }),
    ).toMatch(/^1step 1\//);
    const numbers = await page.locator(".lines a").allTextContents();
    expect(numbers).toEqual(numbers.map((_, at) => String(at + 1)));

    await page.goto(`${url}/#run/${runs.find(({ restarts }) => restarts).id}?tab=log&rank=3`);
    await poll(() => page.locator(".lines samp").allTextContents()).toEqual(
      Array(6).fill(expect.stringMatching(/^\[rank3\]/)),
    );
  });

  it("keeps hover, zoom, selection, focus and scroll through pushed updates, and follows the log", async () => {
    const page = await open(`#run/${idOf("live.log")}?steps=100-200`, {
      viewport: { width: 1280, height: 500 },
    });
    let last = 500;
    const write = (count) => {
      appendFileSync(join(cwd, "logs", "<b>live.log"), stepLines(last + 1, last + count, 9000));
      last += count;
    };
    const state = () =>
      page.evaluate(() => ({
        selected: String(getSelection()),
        focus: document.activeElement.ariaLabel,
        top: (document.querySelector(".lines") ?? document.querySelector("main")).scrollTop,
        tip: document.querySelector(".tip:not(:empty)")?.textContent,
        draft: document.querySelector("textarea").value,
        hash: location.hash,
      }));
    async function expectUndisturbed(shown) {
      const before = await state();
      write(10);
      await page.getByText(shown(last)).first().waitFor();
      expect(await state()).toEqual(before);
      return before;
    }
    const atStep = (step) => `At step ${step} of`;
    await page.getByLabel("Note").fill("half a th");
    await point(page, 0.5);
    await poll(() => readout(page)).toBe(`step 150: ${lossAt(150)}`);
    expect(await expectUndisturbed(atStep)).toMatchObject({
      focus: "Note",
      draft: "half a th",
      tip: expect.stringContaining("150"),
    });
    await page.locator("h1").selectText();
    expect((await expectUndisturbed(atStep)).selected).toContain("<b>live.log");

    // A drag that is under way.
    await point(page, 0.2);
    await page.mouse.down();
    await point(page, 0.4);
    await expectUndisturbed(atStep);
    await page.mouse.up();
    await poll(() => hashOf(page)).toMatch(/steps=1(19|20)-14[01]$/);

    await page.getByRole("link", { name: "Log", exact: true }).click();
    const isInView = (text) =>
      page
        .getByText(text)
        .evaluate(
          (row) => row.getBoundingClientRect().bottom <= row.closest(".lines").getBoundingClientRect().bottom,
        );
    await poll(() => isInView(`step ${last}/`)).toBe(true);
    write(10);
    await poll(() => isInView(`step ${last}/`)).toBe(true);
    await page.locator(".lines").evaluate((box) => box.scrollBy(0, -300));
    await page.getByRole("button", { name: "Follow", pressed: false }).waitFor();
    await expectUndisturbed((step) => `step ${step}/`);
    await page.getByRole("link", { name: "Start" }).click();
    expect(await page.locator(".target samp").textContent()).toBe(MARKUP);
  });

  it("stores tags and a note, as text, and pushes them to another page", async () => {
    const [list, page] = [await open(""), await open(`#run/${idOf("seed1")}`)];
    for (const label of ["Add a tag", "Note"]) {
      await page.getByLabel(label).fill(MARKUP);
      await page.keyboard.press("Enter");
    }
    await list.getByRole("img", { name: `Note: ${MARKUP}` }).waitFor();
    await list.getByRole("button", { name: MARKUP }).click();
    await poll(() => list.locator("tbody a").allTextContents()).toEqual([expect.stringContaining("seed1")]);
    await page.reload();
    expect(await page.getByLabel("Note").inputValue()).toBe(MARKUP);
    expect(await page.locator("img").count()).toBe(0);
  });

  it("fits a phone in the dark, with ranks, phases, GPU curves and settings", async () => {
    const page = await open("", PHONE);
    const slow = runs.find(({ finding }) => finding?.id.startsWith("slow-")).id;
    for (const [hash, selector] of [
      ["#runs", "tbody a"],
      [`#run/${slow}?metric=gpu`, '[data-chart="gpu/util_percent"]'],
      [`#run/${slow}?tab=time`, ".heat td[style]"],
      [`#run/${idOf("seed2")}?tab=time`, '[data-chart="phases per step"] canvas'],
      [`#run/${slow}?tab=settings`, "text=Qwen2ForCausalLM >> nth=-1"],
      [`#run/${slow}?tab=log`, ".lines samp"],
      [`#compare/${slow}/${idOf("seed2")}`, ".differences a"],
    ]) {
      await page.goto(`${url}/${hash}`);
      await page.locator(selector).first().waitFor();
      expect([hash, await page.locator("main").evaluate((main) => main.scrollWidth)]).toEqual([hash, 360]);
    }
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
      "rgb(15, 18, 22)",
    );
  });

  it("works behind a token and a proxy's prefix, and says when the server hangs or is gone", async () => {
    const own = spawnServer(["--tail", "*.log"], {
      cwd: tempDir({ "a.log": stepLines(1, 5, 9) }),
      env: { XTRAIN_SIDECAR_TOKEN: "t" },
    });
    onTestFinished(() => void own.child.kill("SIGKILL"));
    const target = await own.url;
    const proxy = createServer((incoming, outgoing) => {
      const { method, headers } = incoming;
      const onward = request(
        target + incoming.url.replace(/^\/proxy\/4318\/?/, "/"),
        { method, headers },
        (answer) =>
          answer
            .on("error", () => outgoing.destroy())
            .pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
      );
      incoming.pipe(onward.on("error", () => outgoing.destroy()));
    });
    await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => proxy.close().closeAllConnections());
    const base = `http://127.0.0.1:${proxy.address().port}/proxy/4318`;

    const refused = await open("", { base, httpCredentials: { username: "me", password: "wrong" } });
    expect(await refused.locator("h1").textContent()).toBe("The token is missing or wrong");

    const page = await open("", { base, httpCredentials: { username: "me", password: "t" } });
    await page.getByRole("link", { name: "a.log" }).click();
    await loaded(page);
    const notice = page.getByText("The server does not answer");
    own.child.kill("SIGSTOP");
    await notice.waitFor();
    own.child.kill("SIGCONT");
    await notice.waitFor({ state: "detached" });
    await own.stop();
    await notice.waitFor();
    expect(await chartOf(page, "loss").locator("canvas").isVisible()).toBe(true);
  });
});
