import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { createApp } from "./create-app.js";

const read = (path) => readFileSync(new URL(`../../../../${path}`, import.meta.url), "utf8");

it("has no public route that the recorded surface or the manual lacks", () => {
  const paths = createApp({}, {}, {})
    .routes.map(({ path }) => path)
    .filter((path) => path !== "/*" && !path.startsWith("/ui/"));
  const recorded = read("tooling/release/surface/xtrain-sidecar.http.txt").match(/(?<=^(GET|POST) )\S+/gm);
  expect(paths).toContain("/healthz");
  expect(paths.filter((path) => !recorded.includes(path))).toEqual([]);
  expect(paths.filter((path) => !read("docs/reference/sidecar.md").includes(`${path}\``))).toEqual([]);
});
