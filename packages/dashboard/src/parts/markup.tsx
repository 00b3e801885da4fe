import { type ChartSpec, type ChartView, type Content, html, prose } from "@x/run-view/browser";
import { type ComponentChild, h } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Figure } from "../charts/figure.js";

function OwnZoom({ name, summary, spec }: { name: string; summary: string; spec: ChartSpec }) {
  const [range, setRange] = useState<ChartView["range"]>();
  return <Figure name={name} summary={summary} spec={spec} view={{ range }} onZoom={setRange} />;
}

function toChild(node: Node): ComponentChild {
  if (!(node instanceof Element)) return node.textContent;
  const json = node.matches(".chart") && node.querySelector("script")?.textContent;
  if (json) {
    const [name = "", summary = ""] = ["b", ".summary"].map(
      (part) => node.querySelector(part)?.textContent ?? "",
    );
    return <OwnZoom name={name} summary={summary} spec={JSON.parse(json)} />;
  }
  const props = [...node.attributes].map(({ name, value }) => [
    name === "data-style" ? "style" : name,
    value,
  ]);
  return h(node.localName, Object.fromEntries(props), ...[...node.childNodes].map(toChild));
}

/** Sections of the `--html` page. They become elements that are updated in place, so a selection or an open fold stays. */
export function Markup({ content }: { content: Content }) {
  const { source } = html`${content}`;
  const children = useMemo(() => {
    // The page's policy refuses styles in markup, and allows those that a script sets. Text has no bare quotes.
    const { body } = new DOMParser().parseFromString(
      source.replaceAll(' style="', ' data-style="'),
      "text/html",
    );
    return [...body.childNodes].map(toChild);
  }, [source]);
  return <>{children}</>;
}

/** A sentence of ours, with what is in backticks as code. */
export const Prose = ({ text }: { text: string }) => <Markup content={prose(text)} />;
