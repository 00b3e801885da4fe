import { join } from "node:path";
import { tempDir } from "@x/testkit/temp-dir";
import { expect, it } from "vitest";
import { readJsonFile } from "../files/json-file.js";
import { readYamlFile } from "../files/yaml-file.js";
import { modelFromTensors, planLora, readAdapterConfig } from "../index.js";

const { model } = modelFromTensors(
  ["embed_tokens", "layers.0.mlp.0"].map((name) => ({
    name: `model.${name}.weight`,
    shape: [8, 8],
    dtype: "F32",
  })),
);

it.each([
  [readJsonFile, '{"mlp.0": 4, "0": 2}', 4],
  [readJsonFile, '{"0": 2, "mlp.0": 4}', 2],
  [readYamlFile, "{mlp.0: 4, 0: 2}", 4],
  [readYamlFile, "{0: 2, mlp.0: 4}", 2],
])("takes a key of digits in the file's order (%#)", async (read, pattern, r) => {
  const dir = tempDir({ config: `{"target_modules": ["mlp.0"], "rank_pattern": ${pattern}}` });
  const { value } = await read(join(dir, "config"));
  const { plan, problems } = planLora(readAdapterConfig(value).config, model);
  expect(plan.trainable).toBe(16 * r);
  // PEFT saves the keys sorted, which puts the digits first.
  expect(problems.some(({ rule }) => rule === "pattern-order")).toBe(r === 4);
});
