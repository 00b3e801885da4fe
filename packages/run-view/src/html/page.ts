import { createHash } from "node:crypto";
import { SCRIPT, STYLES } from "#assets";
import { html, Markup } from "./markup.js";

/** A whole document around `body`. Its policy lets it run our one script and load nothing. */
export function page(title: string, body: string): string {
  const hash = createHash("sha256").update(SCRIPT).digest("base64");
  return html`<!doctype html>
    <html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="icon" href="data:,"><title>${title}</title>
    <style>${new Markup(STYLES)}</style></head>
    <body><main>${new Markup(body)}<footer>Made by xtrain from the job's own output.</footer></main>
    <script>${new Markup(SCRIPT)}</script></body></html>
    `.source;
}
