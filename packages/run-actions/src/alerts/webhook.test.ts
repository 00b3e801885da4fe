import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { listenOnLoopback } from "@x/testkit/loopback-server";
import { expect, it } from "vitest";
import { Webhook } from "./webhook.js";

async function send(answers, ...lines) {
  const [texts, warnings] = [[], []];
  const server = createServer(async (request, response) => {
    const [{ text }, [status, body] = [200, "ok"]] = [await json(request), answers.shift()];
    if (status === 200) texts.push(text);
    response.writeHead(status).end(body);
  });
  const url = `http://127.0.0.1:${(await listenOnLoopback(server)).port}/services/hush`;
  const webhook = new Webhook(url, { id: "1", name: "demo" }, {}, (message) => warnings.push(message));
  for (const line of lines) webhook.post({ kind: "end", lines: [line], details: {} });
  await webhook.close(40_000);
  return { texts, warnings };
}

it("keeps alerts in order through an outage, with nothing in them that Slack would act on", async () => {
  const { texts, warnings } = await send([[503], [500, "rollup_error"]], "<!channel>", "HF_TOKEN=abc");
  expect(texts).toEqual(["demo &lt;!channel&gt;", "demo HF_TOKEN=***"]);
  expect(warnings).toHaveLength(2);
});

it("shows the reason for a refusal once, unless it quotes the URL", async () => {
  const archived = [410, "channel_is_archived"];
  const { warnings } = await send([archived, archived, [404, "no hook hush"]], "a", "b", "c");
  expect(warnings).toEqual([
    "the webhook refused an alert: it answered 410 (channel_is_archived)",
    "the webhook refused an alert: it answered 404",
  ]);
});
