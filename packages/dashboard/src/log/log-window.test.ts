import { RunLog, SpooledBytes } from "@x/run-session/query";
import { expect, it } from "vitest";
import { MAX_LINES, openLog, PAGE_LINES, withNewer, withOlder } from "./log-window.js";

const numbered = (count) => Array.from({ length: count }, (_, at) => `line ${at + 1}\n`).join("");

function sourceOf(texts) {
  const files = Object.keys(texts).map((name) => new SpooledBytes(name));
  const append = (at, text) => files[at].append(Buffer.from(text));
  for (const [at, text] of Object.values(texts).entries()) append(at, text);
  const log = new RunLog(() => files);
  return { append, page: (query) => log.page({ limit: PAGE_LINES, ...query }), files: () => log.files() };
}
const placesOf = ({ lines }) => lines.map(({ file, line }) => `${file}${line}`);
const run = (file, from, to) => Array.from({ length: to - from + 1 }, (_, at) => `${file}${from + at}`);

it("goes from the end of a long log to its start and back, with no line lost or twice", async () => {
  const source = sourceOf({ a: numbered(3500) });
  let window = await openLog(source, {});
  while (window.hasOlder) window = await withOlder(source, window);
  expect(placesOf(window)).toEqual(run("a", 1, MAX_LINES));
  while (window.hasNewer) window = await withNewer(source, window);
  expect([placesOf(window), window.hasOlder]).toEqual([run("a", 501, 3500), true]);
});

it("shows a line that is still being written, and then once when it is finished", async () => {
  const source = sourceOf({ a: "one\ntw" });
  const texts = ({ lines, unfinished }) => [lines, unfinished].map((each) => each.map(({ text }) => text));
  const window = await openLog(source, {});
  expect(texts(window)).toEqual([["one"], ["tw"]]);
  source.append(0, "o\n");
  expect(texts(await withNewer(source, window))).toEqual([["one", "two"], []]);
});

it("pages a search through several files, from either end", async () => {
  const source = sourceOf({ a: numbered(250), b: "none\n", c: numbered(250) });
  let [first, last] = [await openLog(source, { q: "line" }), await openLog(source, { q: "line" }, true)];
  while (first.hasNewer) first = await withNewer(source, first);
  while (last.hasOlder) last = await withOlder(source, last);
  for (const window of [first, last])
    expect(placesOf(window)).toEqual([...run("a", 1, 250), ...run("c", 1, 250)]);
});
