import { isIncidental, type RunSummary } from "@x/run-session/query-client";
import { formatSetting } from "./columns.js";

/** Fewer runs, in the group or beside it, often share a value by chance. */
const MIN_RUNS = 3;
const MAX_SETTINGS = 3;

/** Such as `batch_size = 16`: the values that every run of a group has, and none of the others that set them. */
export function settingsOnlyIn(ids: readonly string[], runs: readonly RunSummary[]): string[] {
  const group = new Set(ids);
  const [inside, outside] = [runs.filter(({ id }) => group.has(id)), runs.filter(({ id }) => !group.has(id))];
  if (inside.length < MIN_RUNS) return [];
  return Object.entries(inside[0]?.settings ?? {})
    .filter(([name, value]) => {
      const others = outside.filter(({ settings }) => Object.hasOwn(settings, name));
      const hasIt = ({ settings }: RunSummary): boolean => settings[name] === value;
      return !isIncidental(name) && others.length >= MIN_RUNS && inside.every(hasIt) && !others.some(hasIt);
    })
    .slice(0, MAX_SETTINGS)
    .map(([name, value]) => `${name.replace(/^args\./, "")} = ${formatSetting(value)}`);
}
