/** A string among `children` is text, whatever it holds. */
export function element(className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement("div"), { className });
  made.append(...children);
  return made;
}

export function colored(made: HTMLElement, color: string): HTMLElement {
  made.style.setProperty("--color", `var(--${color})`);
  return made;
}
