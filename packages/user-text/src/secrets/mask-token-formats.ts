import type { Hide } from "./mask.js";

/** Tokens that name their issuer, and so need no name beside them. An open-ended count would overflow the stack. */
const FORMATS = {
  "Hugging Face": /(?:hf|api_org)_(?:oauth_[\w.-]{20,9999}|[A-Za-z0-9]{20,9999})/,
  "Weights & Biases": /wandb_v1_\w{20,9999}|local-[\da-f]{40}/,
  "OpenAI, Anthropic, DeepSeek, OpenRouter": /sk-[\w-]{20,9999}/,
  "Groq, xAI, Replicate, Perplexity, Together":
    /(?:gsk_|xai-|r8_|pplx-)[A-Za-z0-9]{30,9999}|tgp_v1_[\w-]{30,9999}/,
  NVIDIA: /nvapi-[\w-]{20,9999}/,
  LangSmith: /lsv2_(?:pt|sk)_\w{30,9999}/,
  Databricks: /dapi[\da-f]{32}(?:-\d)?/,
  GitHub: /gh[pousr]_[A-Za-z0-9]{20,9999}|github_pat_\w{20,9999}/,
  GitLab: /gl(?:pat|ptt|rt|dt|cbt)-[\w.-]{19,9999}\w/,
  "npm, PyPI, Docker": /npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{30,9999}|dckr_[op]at_[\w-]{20,9999}/,
  Slack: /(?:xox[abeprs]|xapp)-[\w-]{10,9999}/,
  AWS: /A[KS]IA[A-Z0-9]{16}/,
  Google: /AIza[\w-]{35}|ya29\.[\w.-]{20,9999}|GOCSPX-[\w-]{20,9999}/,
  "Microsoft Entra": /[\w~.]{3}\dQ~[\w~.-]{31,34}/,
  "Grafana, Vault, Tailscale": /(?:glsa_|glc_|hv[sb]\.|tskey-)[\w+/=-]{24,9999}/,
  "Stripe, SendGrid": /[sr]k_(?:live|test)_\w{20,9999}|SG\.[\w-]{22}\.[\w-]{43}/,
  "JSON Web Token": /eyJ[\w-]{8,2000}\.[\w-]{8,9999}\.[\w-]*/,
};
// A token starts a word, or follows an escaped character: `\n`, `%3D`.
const TOKEN = new RegExp(
  `(?:(?<![A-Za-z0-9])|(?<=\\\\[nrt]|%[0-9A-F]{2}))(?:${Object.values(FORMATS)
    .map(({ source }) => source)
    .join("|")})`,
  "g",
);

const WEBHOOK =
  /(hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/|webhook\.office\.com\/webhookb2\/|api\.telegram\.org\/bot)[\w/:@-]{16,9999}/g;
const AUTH_SCHEME = /\b([Bb]earer|Basic) (?=[\w.~+/-]{0,64}[\d=]|[\w.~+/-]{24})[\w.~+/=-]{8,9999}/g;
const PRIVATE_KEY =
  /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----)((?:[\w\s+/=\\:,]|-(?!-)){1,65536})/g;
/** One line of a private key, seen without its header. A hash has no capitals, and a path has few. */
const KEY_LINE = /(?<!\S)[A-Za-z0-9+/]{60,9999}={0,2}(?=[ \t\r]*$)/gm;
const isBase64 = (word: string): boolean => /[a-z]/.test(word) && word.replace(/[^A-Z]/g, "").length >= 12;

/** Hides secrets that their own form gives away. */
export function maskTokenFormats(text: string, hide: Hide): string {
  return text
    .replace(PRIVATE_KEY, (_, header: string, body: string) => header + body.replace(/[^\r\n]+/g, hide))
    .replace(KEY_LINE, (word) => (isBase64(word) ? hide(word) : word))
    .replace(WEBHOOK, (all, before: string) => before + hide(all.slice(before.length)))
    .replace(AUTH_SCHEME, (all, scheme: string) => `${scheme} ${hide(all.slice(scheme.length + 1))}`)
    .replace(TOKEN, hide);
}
