import { isSecret, MASK, maskSecrets } from "@x/user-text";

/** How many arguments may stand between a program and its secret, as in `docker login -u me -p …`. */
const CONTEXT = 24;

/** Masks by argument, since only here is it known where a value with spaces or commas ends. */
export function maskCommand(command: readonly string[]): string[] {
  const words = command.map((argument) => argument.replace(/[\s"'`;|\\]/g, "_"));
  const line = words.join(" ");
  const isPlain = maskSecrets(line) === line;
  return command.map((argument, at) => {
    const flag = /^--?([\w.-]+)$/.exec(command[at - 1] ?? "")?.[1];
    if (flag && !argument.startsWith("--") && isSecret(flag, argument)) return MASK;
    const [, name, value = ""] = /^([\w.+-]+)=(.+)/s.exec(argument) ?? [];
    if (name && isSecret(name, value)) return `${name}=${MASK}`;
    if (isPlain) return maskSecrets(argument);

    // `wandb login KEY` and `curl -u me:KEY` show only with the arguments before them.
    const word = words[at] ?? "";
    const inLine =
      maskSecrets(words.slice(Math.max(0, at - CONTEXT), at + 1).join(" "))
        .split(" ")
        .at(-1) ?? word;
    return inLine === maskSecrets(word) ? maskSecrets(argument) : word === argument ? inLine : MASK;
  });
}
