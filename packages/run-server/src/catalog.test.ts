import { tempDir } from "@x/testkit/temp-dir";
import { expect, it, onTestFinished } from "vitest";
import { start, stepLines } from "../test/setup.js";
import { Alerts } from "./alerts/alerts.js";
import { Catalog } from "./catalog.js";
import { createContext } from "./create-context.js";
import { resolveSettings } from "./settings.js";

it("lists many runs as another build saved them, until it has read them again", async () => {
  const logs = Array.from({ length: 60 }, (_, at) => [`slurm-${at}.out`, stepLines(1, at + 3, at + 3)]);
  const cwd = tempDir(Object.fromEntries(logs));
  const first = await start({ cwd, tail: ["*.out"] });
  first.skip(3_600_000);
  await first.close();

  const context = await createContext(
    resolveSettings({ cwd, dataDir: "store", now: () => Date.now() + 3_600_000 }),
  );
  const { store } = context;
  store.db.exec(`UPDATE runs SET summary_tag = 'old:' || revision, summary = json_set(summary, '$.facts.restarts', 9);
    UPDATE runs SET summary = json_remove(summary, '$.facts.values') WHERE name = 'slurm-7.out'`);
  const catalog = new Catalog(context, { alerts: new Alerts(context, false) });
  onTestFinished(() => catalog.forget().then(() => store.close()));
  const asSaved = async () => (await catalog.list()).filter(({ summary }) => summary.facts.restarts === 9);

  const [row, ...others] = await asSaved();
  expect(others).toHaveLength(58);
  const version = catalog.versionOf(row);
  await catalog.tick(false);
  expect(await asSaved()).toEqual([]);
  expect(catalog.versionOf(row)).not.toBe(version);
});
