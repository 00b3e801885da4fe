import { utimesSync } from "node:fs";
import { join, relative } from "node:path";
import { tempDir } from "@x/testkit/temp-dir";
import { createLogReader } from "@x/train-logs";
import { expect, it } from "vitest";
import { findCheckpoints } from "./find-checkpoint.js";
import { outputFolders } from "./output-folders.js";
import { SaveLog } from "./save-log.js";

const ZIP = `PK\x03\x04weights${"PK\x05\x06".padEnd(22, "\0")}`;
const HEADER = '{"w":{"data_offsets":[0,4]}}';
const SAFETENSORS = `${String.fromCharCode(HEADER.length).padEnd(8, "\0")}${HEADER}1234`;

const ofTrainer = (step, changes = {}) => {
  const files = {
    "model.safetensors": SAFETENSORS,
    "optimizer.pt": ZIP,
    "trainer_state.json": '{"loss": NaN}',
    ...changes,
  };
  return Object.fromEntries(
    Object.entries(files).flatMap(([name, text]) =>
      text === null ? [] : [[`out/checkpoint-${step}/${name}`, text]],
    ),
  );
};

function best(files, { log = "", ...search } = {}, cwd = tempDir(files)) {
  const saveLog = new SaveLog();
  createLogReader({ file: "a.log", onEvent: (event) => saveLog.add(event) }).push(Buffer.from(log));
  const defaults = { saves: saveLog.saves, folders: log ? [] : ["out"], isOnlyThere: false, sinceMs: 0 };
  const [found] = findCheckpoints({ ...defaults, cwd, badStep: undefined, ...search });
  return found && relative(cwd, found.path);
}

it("takes the Trainer's latest checkpoint, by its step", () => {
  expect(best({ ...ofTrainer(90), ...ofTrainer(100) })).toBe("out/checkpoint-100");
});

it.each([
  { "trainer_state.json": null },
  { "trainer_state.json": '{"global_st' },
  { "optimizer.pt": ZIP.slice(0, -5) },
  { "optimizer.pt": "" },
  { "model.safetensors": SAFETENSORS.slice(0, -1) },
])("passes over one that was cut off: %j", (changes) => {
  expect(best({ ...ofTrainer(10), ...ofTrainer(20, changes) })).toBe("out/checkpoint-10");
  expect(best(ofTrainer(20, changes))).toBeUndefined();
});

it("passes over one that holds a NaN, and one that an earlier run left", () => {
  expect(best({ ...ofTrainer(10), ...ofTrainer(20) }, { badStep: 20 })).toBe("out/checkpoint-10");
  const old = ofTrainer(500);
  const cwd = tempDir({ ...ofTrainer(10), ...old });
  for (const name of Object.keys(old)) utimesSync(join(cwd, name), 1000, 1000);
  expect(best({}, { sinceMs: 9e6 }, cwd)).toBe("out/checkpoint-10");
});

it("goes by verl's tracker, and by a distributed checkpoint's metadata", () => {
  const verl = { "out/global_step_5/a.pt": ZIP, "out/global_step_10/a.pt": ZIP };
  expect(best({ ...verl, "out/latest_checkpointed_iteration.txt": "5" })).toBe("out/global_step_5");
  const shards = {
    "out/step-5/__0_0.distcp": "x",
    "out/step-5/.metadata": "x",
    "out/step-10/__0_0.distcp": "x",
  };
  expect(best(shards)).toBe("out/step-5");
});

it("follows a plain loop's own lines, and trusts no save that did not end", () => {
  const save = (step) => `step ${step}/9 loss=2\nSaving checkpoint to my out/step_${step}\n`;
  const files = { "my out/step_2/weights": "x", "my out/step_4/weights": "x" };
  expect(best(files, { log: save(2) + save(4) })).toBe("my out/step_2");
  expect(best(files, { log: `${save(2) + save(4)}step 5/9 loss=2\n` })).toBe("my out/step_4");
  expect(best({ "last.pt": ZIP }, { log: "step 1/9 loss=2\nSaved checkpoint to last.pt.\n" })).toBe(
    "last.pt",
  );
});

it("finds a file that was renamed into place, and the folder that a file is part of", () => {
  const saved = (...paths) => ({
    folders: [],
    saves: paths.map((path) => ({ step: 4, paths: [path], isDone: true })),
  });
  expect(best({ "last.pt": ZIP }, saved("last.pt.tmp"))).toBe("last.pt");
  expect(best({ "last.pt.tmp": ZIP }, saved("last.pt.tmp"))).toBeUndefined();
  expect(best({ "step_4/model.pt": ZIP }, saved("step_4/model.pt"))).toBe("step_4");
  expect(best({ "model.safetensors": SAFETENSORS }, saved("model.safetensors"))).toBeUndefined();
  expect(best({ ...ofTrainer(2), "samples.pt": ZIP }, saved("out", "samples.pt"))).toBe("out/checkpoint-2");
});

it("looks only where this job saves", () => {
  expect(best(ofTrainer(10), { folders: ["other"] })).toBeUndefined();
  const command = ["train", "--output_dir", "a", "trainer.default_local_dir=b", "--save_steps", "9"];
  expect(outputFolders({ "trainer.output_dir": "c", "args.data_dir": "d" }, command)).toEqual([
    "c",
    "a",
    "b",
  ]);
});
