import { LAUNCH_MS, writeProbedRun } from "@x/testkit/simulated-probe";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";
import { RunSession } from "../run-session.js";
import { folderSources } from "./folder-source.js";

const at = (seconds) => new Date(LAUNCH_MS + 1000 * seconds).toISOString();
const killed = (from) => ({ startedAt: at(from), endedAt: at(from + 1), exit: { signal: "SIGKILL" } });
const linesAfter = (from) => [1, 2, 3].map((step) => [from + 1.1, `step ${step}/20 loss=2.${step}`]);

it.each([[[0]], [[0, 5]]])(
  "knows how attempts ended whose lines arrived after their exit: %j",
  async (starts) => {
    const dir = writeProbedRun(tempDir(), {
      lines: [],
      printed: starts.flatMap(linesAfter),
      json: { endedAt: null, exit: null, aliveAt: new Date().toISOString(), attempts: starts.map(killed) },
    });
    const session = new RunSession({
      sources: folderSources(dir),
      now: () => LAUNCH_MS + 7000,
      untilExit: true,
    });
    await session.refresh();
    expect(session.report().attempts).toMatchObject(
      starts.map(() => ({ lastStep: 3, failure: { id: "signals/killed" } })),
    );
  },
);
