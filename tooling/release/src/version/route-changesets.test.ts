import { expect, it } from "vitest";
import { routeChangeset, updatedThrough } from "./route-changesets.js";

const ALL = [
  { name: "text", private: true, isApp: false, uses: [] },
  { name: "retry", private: true, isApp: false, uses: ["text"] },
  { name: "unused", private: true, isApp: false, uses: [] },
  { name: "emitter", isApp: false, uses: ["retry"] },
  { name: "provider", isApp: false, uses: ["emitter"] },
  { name: "app", isApp: true, uses: ["provider"] },
];

function routed(types) {
  const releases = Object.entries(types).map(([name, type]) => ({ name, type }));
  const changeset = routeChangeset({ id: "fix", summary: "Words.", releases }, ALL);
  return Object.fromEntries(changeset.releases.map(({ name, type }) => [name, type]));
}

it("gives a private package's change to whatever bundles it, but not to a library that depends on those", () => {
  expect(routed({ text: "minor", retry: "patch" })).toEqual({ emitter: "minor", app: "minor" });
});

it("keeps the type that a changeset gives a public package", () => {
  expect(routed({ text: "minor", emitter: "none" })).toEqual({ emitter: "none", app: "minor" });
});

it("keeps a library's words in its own changelog", () => {
  expect(routed({ emitter: "minor" })).toEqual({ emitter: "minor" });
});

it("refuses words that would reach nobody", () => {
  expect(() => routed({ unused: "patch" })).toThrow(".changeset/fix.md reaches no public package");
});

it("updates whatever holds a changed library", () => {
  expect(Object.fromEntries(updatedThrough(["emitter"], ALL))).toEqual({
    provider: ["emitter"],
    app: ["emitter", "provider"],
  });
});
