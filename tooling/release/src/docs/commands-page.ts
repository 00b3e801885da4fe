import type { HelpPage } from "../surface/help-pages.js";
import { contents, generatedPage } from "./generated-page.js";

export function commandsPage(pages: HelpPage[]): string {
  const name = ({ words }: HelpPage) => words.join(" ");
  return generatedPage("Commands and flags", "each command's --help", [
    "Exit codes: 0 for success, 1 when a check or an operation failed, 2 for wrong usage or unreadable input. `xtrain run` exits as its job did.",
    contents(pages.map(name)),
    ...pages.map((page) => `## ${name(page)}\n\n\`\`\`text\n${page.text.trimEnd()}\n\`\`\``),
  ]);
}
