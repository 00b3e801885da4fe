import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { createApp } from "./create-app.js";
import { openApiDocument } from "./openapi.js";

const read = (path) => readFileSync(new URL(`../../../../${path}`, import.meta.url), "utf8");

it("has no public route that the recorded surface or the OpenAPI description lacks", () => {
  const paths = createApp({}, {}, {})
    .routes.map(({ path }) => path)
    .filter((path) => /^\/(?:api|v1|metrics|healthz)/.test(path));
  const recorded = read("tooling/release/surface/xtrain-sidecar.http.txt").match(/(?<=^[A-Z]+ )[^\s?]+/gm);
  expect(paths).toContain("/healthz");
  expect(paths.filter((path) => !recorded.includes(path))).toEqual([]);
  expect(new Set(paths.map((path) => path.replace(":id", "{id}")))).toEqual(
    new Set(Object.keys(openApiDocument().paths)),
  );
});
