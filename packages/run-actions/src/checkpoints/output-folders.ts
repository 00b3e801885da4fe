import type { Report } from "@x/run-report";

const NAMES = "output[-_]dir|save[-_](?:dir|path)|ckpt[-_](?:dir|path)|checkpoint[-_]dir|default_local_dir";
const SETTING = new RegExp(`\\.(?:${NAMES})$`);
const FLAG = new RegExp(`^(?:--|\\+*(?:\\w+\\.)*)(?:${NAMES}|save)(?:=(.+))?$`, "s");

/** The folders that a job's settings, or its command, tell it to save in. */
export function outputFolders(config: Report["config"], command: readonly string[]): string[] {
  const set = Object.entries(config ?? {}).flatMap(([name, value]) => (SETTING.test(name) ? [value] : []));
  const given = command.map((word, at) => {
    const match = FLAG.exec(word);
    return match && (match[1] ?? (word.startsWith("--") ? command[at + 1] : undefined));
  });
  return [...new Set([...set, ...given])].filter(
    (value): value is string => typeof value === "string" && value !== "",
  );
}
