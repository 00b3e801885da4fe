import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { listFiles } from "../list-files.js";
import { REPO } from "../workspace.js";
import { SURFACE_DIR, surface } from "./surface.js";

const HINT =
  "The public surface or a generated page changed. If that is meant, run `npm run surface` and add a changeset";
const files = await surface();

it.each([...files.keys()])("%s is up to date", (path) => {
  expect(files.get(path), HINT).toBe(readFileSync(join(REPO, path), "utf8"));
});

it("has lost no package or app", () => {
  const recorded = listFiles(join(REPO, SURFACE_DIR)).map((file) => `${SURFACE_DIR}/${file}`);
  expect(
    recorded.filter((path) => !files.has(path)),
    HINT,
  ).toEqual([]);
});
