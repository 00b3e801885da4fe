import { foundrySource } from "@x/run-session/foundry";
import { FOUNDRY_TOKEN, startFoundry } from "@x/testkit/foundry";
import { expect, it } from "vitest";
import { startApp, testClock } from "../test-app.js";

const [RANK_0, RANK_1] = [0, 1].map((rank) => `user_logs/std_log_process_${rank}.txt`);
const STEPS = "step 1/9 loss=2.0\nstep 2/9 loss=1.0\n";

function watch({ endpoint }, jobId) {
  const source = foundrySource({
    endpoint,
    credential: { getToken: async () => ({ token: FOUNDRY_TOKEN }) },
  });
  return startApp({ source, jobId }, { clock: testClock(true) });
}

it("follows a job from the list through its queue to a failure on another rank", async () => {
  const foundry = await startFoundry();
  const job = foundry.addJob("sft-1", "Queued");
  const ui = watch(foundry);
  await ui.shows(/› Queued .* sft-1/);
  ui.press("return");
  await ui.shows("QUEUED  no step yet");
  job.status = "Running";
  job.write(RANK_0, STEPS);
  job.write(RANK_1, "ready\n");
  await ui.shows("RUNNING  at step 2 of 9");
  const filler = "chatter\n".repeat(25_000);
  job.write(
    RANK_1,
    `ready\nTraceback (most recent call last):\n  File "a.py", line 1, in f\nValueError: bad batch\n${filler}`,
  );
  Object.assign(job, { status: "Failed", failure: "The script exited with 1" });
  await ui.shows(/FAILED.*ValueError: bad batch.*The script exited with 1/s);
  ui.press("return");
  await ui.shows("▶ ValueError: bad batch");
  ui.press("G", "/", ..."^ready", "return");
  await ui.shows(/1 ▶ ready\n.* 2 {3}Traceback/);
  expect(ui.press("4")).toMatch(/Queued→Running.*Running→Failed/s);
  expect(foundry.requests.filter(({ method }) => method !== "GET")).toEqual([]);
});

it("shows an outage at once, and repeats no line after it", async () => {
  const foundry = await startFoundry();
  const job = foundry.addJob("a");
  job.write(RANK_0, STEPS);
  const ui = watch(foundry, "a");
  await ui.shows("at step 2 of 9");
  const heal = foundry.fail(/./, () => "drop", Infinity);
  await ui.shows("CONNECTION LOST");
  job.write(RANK_0, `${STEPS}step 3/9 loss=0.5\n`);
  heal();
  await ui.shows("at step 3 of 9");
  expect(ui.press("5").match(/step \d\/9/g)).toEqual(["step 1/9", "step 2/9", "step 3/9"]);
});

it("ends for a job that is not there", async () => {
  expect(await watch(await startFoundry(), "typo").ended()).toMatchObject({ code: "not_found" });
});
