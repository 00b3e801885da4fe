import type { Hint } from "./footer.js";
import { type Box, beside } from "./layout.js";

const GROUPS: [title: string, keys: Hint[]][][] = [
  [
    [
      "Everywhere",
      [
        ["↑ ↓  k j", "move; PgUp PgDn by a page"],
        ["g G", "to the start, the end"],
        ["1-6  Tab", "change the view"],
        ["Enter", "open a job, or evidence"],
        ["Esc", "stop, clear, or go back"],
        ["b", "back to the job list"],
        ["[ ]", "resize the left pane"],
        ["r", "reload"],
        ["q  Ctrl-Z", "quit, suspend"],
      ],
    ],
    [
      "Charts",
      [
        ["m", "find a metric; ↑ ↓ next"],
        ["← →", "move the cursor"],
        ["+ - 0", "zoom in, out, all"],
        [":", "go to a step"],
        ["l", "log scale"],
        ["Enter", "the log at that step"],
      ],
    ],
  ],
  [
    [
      "Log",
      [
        ["/", "search all of it (regex)"],
        ["n N", "next, previous match"],
        ["&", "only lines with a text"],
        [":", "go to a line"],
        ["#", "line numbers"],
        ["p", "pause, or follow again"],
        ["L", "least level"],
        ["← →", "another sub-job or file"],
        ["s", "save all to a file"],
        ["y", "copy up to 74 kB"],
        ["c", "copy what is chosen,"],
        ["", "or else the lines shown"],
      ],
    ],
    ["List", [["/", "filter, as by /failed"]]],
  ],
];

export function help({ screen, width }: Box): string[] {
  const columns = GROUPS.map((groups) => ({
    width: 38,
    rows: groups.flatMap(([title, keys]) => [
      screen.paint(title, "bold"),
      ...keys.map(([key, does]) => `  ${screen.paint(key.padEnd(10), "cyan")} ${does}`),
      "",
    ]),
  }));
  const keys = width >= 78 ? beside(columns, "  ") : columns.flatMap(({ rows }) => rows);
  return [
    ...keys,
    ...screen
      .wrap("No key changes a job. Press any key to go back.", "")
      .map((row) => screen.paint(row, "dim")),
  ];
}
