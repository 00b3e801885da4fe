import { join } from "node:path";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";
import { loadKnownErrors } from "./load-known-errors.js";

const ROW = "- id: acme/stale\n  raised: Stale\n  cause: The mount went stale.\n  fix: Remount it.\n";
const load = (text) => loadKnownErrors({ XTRAIN_KNOWN_ERRORS: join(tempDir({ "a.yaml": text }), "a.yaml") });

it("reads a file whose lines end in CR", async () => {
  expect(await load(ROW.replaceAll("\n", "\r"))).toMatchObject([{ id: "acme/stale" }]);
});

it.each([
  [`\`\`\`yaml\n${ROW}\`\`\`\n`, "at line 1. Remove the Markdown fence"],
  [ROW.replace("  fix", "\tfix"), "at line 4. Indent with spaces"],
])("names the line and the fix for a file that is not YAML (%#)", async (text, words) => {
  await expect(load(text)).rejects.toThrow(words);
});
