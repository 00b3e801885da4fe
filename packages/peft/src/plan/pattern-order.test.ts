import { expect, it } from "vitest";
import { modelFromTensors, planLora, readAdapterConfig } from "../index.js";

const { model } = modelFromTensors(
  ["embed_tokens", "layers.0.mlp.0", "layers.0.mlp.2"].map((name) => ({
    name: `model.${name}.weight`,
    shape: [8, 8],
    dtype: "F32",
  })),
);
const warningsOf = (rank_pattern) =>
  planLora(
    readAdapterConfig({ target_modules: ["mlp.0", "mlp.2"], rank_pattern }).config,
    model,
  ).problems.filter(({ rule }) => rule === "pattern-order");

it("says that it cannot order a key of digits, only where the order decides a rank", () => {
  expect(warningsOf({ "mlp.0": 4, 0: 2 })).toMatchObject([
    { message: expect.stringContaining('"0" and "mlp.0"') },
  ]);
  expect(warningsOf({ "mlp.2": 4, 0: 2 })).toEqual([]);
});
