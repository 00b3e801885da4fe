import { xtrain } from "@x/testkit/cli";
import { writeSweep } from "@x/testkit/sweep";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";

it("searches the recorded runs as grep would, and exits with 1 if nothing matches", async () => {
  const cwd = writeSweep(tempDir());
  expect((await xtrain(["search", "traceback", "--match", "oom-1", "-C", "1"], { cwd })).stdout).toMatch(
    /^\.xtrain\/runs\/run-3\/output\.log-40-step 40.*\n.*log:41:\[rank1\]: Traceback.*\n.*log-42-.*\n$/,
  );
  expect(await xtrain(["search", "absent", "--json"], { cwd })).toMatchObject({
    status: 1,
    stdout: '{"lines":[]}\n',
  });
});

it("gives each line once, however many pages the matches take", async () => {
  const input = Array.from({ length: 5000 }, (_, at) => (at % 2 ? "hay" : "needle")).join("\n");
  const { lines } = JSON.parse(
    (await xtrain(["search", "needle", "-", "-C", "3", "--json"], { input })).stdout,
  );
  expect(lines.map(({ line, match }) => [line, !!match])).toEqual(
    Array.from({ length: 5000 }, (_, at) => [at + 1, at % 2 === 0]),
  );
});
