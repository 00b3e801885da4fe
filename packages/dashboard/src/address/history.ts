import { useLayoutEffect, useState } from "preact/hooks";
import { addressOf, parseView, type View } from "./view.js";

let view = parseView(location.hash);
let onChange = (_: View): void => {};
/** What the latest entry of the history was made by, if more of the same should replace it. */
let gesture: string | undefined;
/** The table of runs as the reader left it, for the link back to it. */
let runsView: View = { page: "runs", runs: [] };

function show(next: View): void {
  if (view.page === "runs") runsView = view;
  view = next;
  onChange(view);
}

export const runsAddress = (): string => addressOf(runsView);

/** Each change is an entry for Back. With `merge`, as for typing, a series of changes to one field is one entry. */
export function change(changes: Partial<View>, { merge = false } = {}): void {
  const address = addressOf({ ...view, ...changes });
  if (address === addressOf(view)) return;
  const own = merge ? Object.keys(changes).join() : undefined;
  const replaces = own !== undefined && own === gesture;
  gesture = own;
  show(parseView(address));
  history[replaces ? "replaceState" : "pushState"](null, "", address);
}

/** The view that the address holds. For the root of the page alone. */
export function useView(): View {
  const [current, setCurrent] = useState(view);
  useLayoutEffect(() => {
    onChange = setCurrent;
    addEventListener("popstate", () => {
      gesture = undefined;
      show(parseView(location.hash));
    });
  }, []);
  return current;
}
