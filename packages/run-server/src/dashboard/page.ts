import { createHash } from "node:crypto";
import { STYLES } from "@x/dashboard";

const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const ICON = encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><rect width="24" height="24" rx="6" fill="#1b2027"/><path d="M5 6c2 9 5 11.5 14 12" fill="none" stroke="#fff" stroke-width="2.5" stroke-linecap="round"/></svg>',
);

export interface Page {
  html: string;
  headers: Record<string, string>;
}

/** One document with all that it needs, so that no prefix or token has to reach a second address. */
export function page(body: string, script?: string): Page {
  const policy = [
    "default-src 'none'",
    ...(script ? [`script-src ${hashOf(script)}`, "connect-src 'self'"] : []),
    `style-src ${hashOf(STYLES)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  return {
    html: `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:image/svg+xml,${ICON}"><title>xtrain</title><style>${STYLES}</style></head>
<body>${body}${script ? `<script>${script}</script>` : ""}</body></html>
`,
    headers: {
      "content-type": "text/html; charset=utf-8",
      "content-security-policy": policy.join("; "),
      // The address may hold a token.
      "referrer-policy": "no-referrer",
    },
  };
}
