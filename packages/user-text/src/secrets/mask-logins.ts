import { isSecretOfKind, looksRandom } from "./is-secret.js";
import type { Hide } from "./mask.js";

const URL_USER =
  /(?<=(\w{0,20})):\/\/([^\s/:@"'<>]{0,2000}(?:@[a-z.-]{1,100}(?=:[^\s/]{1,500}@))?)(?::((?!\d{1,5}[/,])[^\s@"'<>]{0,500}(?:@[^\s/@"'<>,]{0,200}(?=@)){0,4}))?@/g;

/** `https://user:PASSWORD@host`, and `https://TOKEN@host`. In `ssh://git@host` the user is no secret. */
function maskUrls(text: string, hide: Hide): string {
  if (!text.includes("@")) return text;
  return text.replace(URL_USER, (_, scheme: string, user: string, password: string | undefined) => {
    const isToken = password ? password === "x-oauth-basic" || looksRandom(user) : /^https?$/i.test(scheme);
    const shown = isToken && isSecretOfKind("password", user) ? hide(user) : user;
    if (password === undefined) return `://${shown}@`;
    return `://${shown}:${isSecretOfKind("password", password) ? hide(password) : password}@`;
  });
}

/** Between two arguments, in a shell line or a printed list: a space, or `', '`. */
const GAP = String.raw`(?:\\?["'],\s{0,80}\\?["']|\\?["']?[ \t]{1,20}\\?["']?)`;
const ANY_ARGUMENTS = String.raw`[^\n|;]{0,300}?`;
const QUOTE = String.raw`\\?["']`;
/** To the closing quote if one was opened, else to the end of the word. */
const ARGUMENT = String.raw`((?<=")[^"\r\n\\]+|(?<=')[^'\r\n\\]+|[^\s"'\x60\\]+)`;

const REGISTRY_CLIENTS = "docker|podman|buildah|nerdctl|helm|oras|skopeo|crane|singularity|apptainer|az|oc";

/** A program's short flag, whose value may follow with a space, with `=` or at once. */
const after = (program: string, flag: string): string =>
  String.raw`\b${program}(?=[ "'])${ANY_ARGUMENTS}(?<=[ "'])${flag}(?:=|${GAP}(?!--)|(?=[^\s"']))`;

/** What comes before a secret that is known by its place in a command or call, not by a name. */
const BEFORE_SECRET = [
  // The word after `wandb login` may be prose: "wandb login failed".
  String.raw`\b(?:wandb|swanlab)${GAP}login(?:${GAP}(?:--host${GAP}[^\s"']{1,200}|-[^\s"']{1,200})){0,5}${GAP}(?![-&|;>(]|[a-z]{1,15}(?![\w-])|https?:)`,
  String.raw`\b(?:login|HfApi|save_token)\( ?(?:None, ?|(?:[^()\n]{0,200}?[ ,])?key ?= ?)?${QUOTE}`,
  String.raw`[ "'](?:-[a-zA-Z]{0,6}[uU]|--(?:proxy-)?user)(?<=\bcurl\b${ANY_ARGUMENTS})(?:=|${GAP})?["']?[^\s:"']{0,200}:(?!//)`,
  after(String.raw`(?:${REGISTRY_CLIENTS})\b[^\n|;]{0,80}\blogin`, "-p"),
  String.raw`\bsshpass(?:${GAP}-v|${GAP}-P${GAP}[^\s"']{1,100}){0,3}${GAP}-v?p${GAP}?`,
  // With a space after -p, these ask for the password, and the next word is a database or a file.
  String.raw`\b(?:mysql\w{0,5}|mariadb(?:-[a-z]{1,10})?|7z[arz]?|unrar)\b${ANY_ARGUMENTS}[ "']-p["']?(?!,)`,
  after(`(?:mongo(?:sh|dump|restore|import|export)?|cqlsh|twine${GAP}upload)`, "-p"),
  after("(?:sqlcmd|ipmitool|unzip|zip|mosquitto_[ps]ub)", "-P"),
  after("ldap(?:search|add|modify|delete|whoami)", "-w"),
  after("(?:redis|valkey)-cli", "-a"),
  String.raw`\b(?:smbclient|lftp)\b${ANY_ARGUMENTS}[ "']-[uU]${GAP}?[^\s%,"']{1,200}[%,]`,
  `-pass(?:in|out)?${GAP}pass:`,
  String.raw`--webhook(?:[-_]url)?(?:=|${GAP})https?://[^\s/"']{1,200}/`,
  String.raw`\becho ["']?(?=[^\s|]{1,500} ?\|[^\n|]{0,200}(?:--password-stdin|--with-token|wandb login))`,
  String.raw`(?:\bauth ?= ?|BasicAuth)\(${QUOTE}[^"'\n]{0,200}["'], ?${QUOTE}`,
];
const LOGIN = new RegExp(`(${BEFORE_SECRET.join("|")})${ARGUMENT}`, "g");
/** `curl -u TOKEN:` has the token as its user. */
const CURL_TOKEN = /(\bcurl\b[^\n|;]{0,300}? (?:-u|--user) ["']?)[^\s:"']{1,500}(?=:(?:[\s"']|$))/g;

/** Hides the credentials in URLs, login commands and login calls. */
export function maskLogins(text: string, hide: Hide): string {
  return maskUrls(text, hide)
    .replace(CURL_TOKEN, (all, before: string) => before + hide(all.slice(before.length)))
    .replace(LOGIN, (all, before: string, value: string) =>
      isSecretOfKind("password", value) ? before + hide(value) : all,
    );
}
