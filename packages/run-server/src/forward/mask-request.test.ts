import { expect, it } from "vitest";
import { maskRequest } from "./mask-request.js";

const requestOf = (texts) => ({
  resourceLogs: [{ scopeLogs: [{ logRecords: texts.map((stringValue) => ({ body: { stringValue } })) }] }],
});

it("masks a value whose name is in the record before", () => {
  const texts = (secret) => ["a\n\nb\n", "", "password:\n", `  ${secret}`, "lr: 1"];
  const body = Buffer.from(JSON.stringify(requestOf(texts("hunter"))));
  expect(JSON.parse(maskRequest({ signal: "logs", encoding: "json", body }))).toEqual(
    requestOf(texts("***")),
  );
});
