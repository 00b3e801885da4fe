const KEYS = [
  ["/", "Search"],
  ["j k", "The next or the previous run"],
  ["Space", "Tick that run"],
  ["c", "Compare the ticked runs"],
  ["1 2 3 4", "A run's tabs"],
  ["← →", "On a chart: read values. With Shift, 20 at a time"],
  ["+ - 0", "On a chart: zoom in, out, and all the way out"],
  ["Enter", "On a chart: open the log at that step"],
  ["Esc", "Close the log"],
  ["?", "This list"],
] as const;

/** A key presses the button, or focuses the field, whose `aria-keyshortcuts` names it. */
export function listenForKeys(): void {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const isTyping = (target as Element).matches(
      "textarea, select, input:not([type=checkbox], [type=range])",
    );
    if (key === "Escape" ? document.querySelector(":popover-open") : isTyping) return;
    const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];
    const rows = key === "j" || key === "k" ? all(".runs tbody input") : [];
    const at = rows.findIndex((box) => box.closest("tr")?.contains(target as Node));
    const found =
      rows[Math.max(0, at + (key === "j" ? 1 : -1))] ??
      all("[aria-keyshortcuts]").findLast((each) => each.getAttribute("aria-keyshortcuts") === key);
    if (!found) return;
    event.preventDefault();
    found.focus();
    if (!found.matches("input")) found.click();
  });
}

export function KeyHelp() {
  return (
    <>
      <button type="button" class="quiet keys" popovertarget="keys" aria-keyshortcuts="?">
        Keys <kbd>?</kbd>
      </button>
      <dl id="keys" popover="auto">
        {KEYS.map(([keys, what]) => (
          <div key={keys}>
            <dt>
              {keys.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{what}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
