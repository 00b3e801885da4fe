import { STEP_LINES } from "@x/testkit/trainer-logs";
import { expect, it } from "vitest";
import { readLog } from "../test-log.js";

it.each(["slime", "verl", "megatron", "openrlhf"])(
  "puts together the lines of %s that a terminal wrapped",
  (name) => {
    const lines = [1, 2].flatMap((step) => STEP_LINES[name](step, 1.25));
    const { series, seconds } = readLog(lines);
    for (let columns = 80; columns < 200; columns++) {
      const wrapped = lines.flatMap((line) => line.match(new RegExp(`.{1,${columns}}`, "g")));
      expect(readLog(wrapped), `${columns} columns`).toMatchObject({ series, seconds });
    }
  },
);
