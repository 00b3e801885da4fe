/** One drawing of a tqdm progress bar. */
export interface Bar {
  label: string;
  count: number;
  total: number;
  /** In whole seconds, rounded down. */
  elapsedSeconds: number;
  /** Items per second, smoothed; null before the first item. */
  rate: number | null;
  /** What follows the rate inside the brackets, such as `loss=0.5`. */
  postfix: string;
  /** It was drawn under another bar that is still open. */
  nested: boolean;
}

/** Ends the postfix of a bar that was cut at the terminal's width. */
export const CUT_MARK = "…";

export const BAR: RegExp =
  /(\d{1,3})%\|[^|]{0,600}\| *(\d{1,15})\/(\d{1,15}) \[(\d[\d:]{3,12})<[^,\]]{1,20}, *([\d.]{1,12}|\?) ?(s\/\w{1,20}|\w{1,20}\/s)(?:, ([^\]]{0,2000}))?\]/;

/** The first bar in `text`, and where it ends. Its label is all that comes before it. */
export function parseBar(text: string, nested: boolean): { bar: Bar; end: number } | undefined {
  const match = BAR.exec(text);
  if (!match) return undefined;
  const [whole, , count, total, elapsed = "", rateText, unit = "", postfix = ""] = match;
  const figure = Number(rateText);
  const bar = {
    label: text.slice(0, match.index).trim().replace(/:$/, ""),
    count: Number(count),
    total: Number(total),
    elapsedSeconds: elapsed.split(":").reduce((seconds, part) => seconds * 60 + Number(part), 0),
    rate: figure > 0 ? (unit.startsWith("s/") ? 1 / figure : figure) : null,
    postfix,
    nested,
  };
  return { bar, end: match.index + whole.length };
}
