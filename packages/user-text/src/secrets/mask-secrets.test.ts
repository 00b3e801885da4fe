import { stripVTControlCharacters } from "node:util";
import { COLOURED_SECRET_SHAPES, plant, SECRET_SHAPES, TOKEN_FORMATS } from "@x/testkit/secret-shapes";
import { expect, it } from "vitest";
import { isSecret } from "./is-secret.js";
import { maskSecretBytes, maskSecrets } from "./mask-secrets.js";
import { maskerOfLines } from "./masker-of-lines.js";

const COMMIT = "4af664c09d1e5b7a8c3f2e6d9b0a1c4e7f8d2b35";
const SECRETS = [
  "9f8e7d6c5b4a39281706f5e4d3c2b1a098765432",
  "Xk29fLq0Zp_w7-RtB41mNc8vHs3d",
  "s3cr3t-pass-w0rd",
];

it.each([...SECRET_SHAPES, ...COLOURED_SECRET_SHAPES])("masks %j", (shape) => {
  const masked = plant(stripVTControlCharacters(shape), "***");
  for (const secret of SECRETS) {
    expect(maskSecrets(plant(shape, secret))).toBe(masked);
    expect(maskSecrets(`[rank0]: ${plant(shape, secret)}\nnext`)).toBe(`[rank0]: ${masked}\nnext`);
    expect(maskSecrets(JSON.stringify({ log: plant(shape, secret) }))).not.toContain(secret);
  }
  expect(maskSecrets(masked)).toBe(masked);
  const [secret] = SECRETS;
  expect(`${maskSecretBytes(Buffer.from(plant(shape, secret)))}`).toBe(
    plant(shape, "*".repeat(secret.length)),
  );
});

const BELOW = [
  "password:\n  KEY\nlr: 1",
  "wandb:\n  api_key:\n    KEY # mine\n  project:\n    sft",
  "{'a': 1,\n 'hub_token':\n 'KEY',\n 'lr':\n 'x'}",
  '  "api_key":\r\n      "KEY"\r\n}',
  "HF_TOKEN = (\n    'KEY'\n    'KEY'\n)\n'next'",
  "api_keys:\n- KEY\n- 'KEY'\nlr: 1",
  '"api_keys": [\n  "KEY",\n  "KEY"\n],\n"next"',
  "{'api_keys': ['KEY',\n              'KEY'],\n 'lr': 1}",
  "client_secret: |\n  KEY\n  KEY\nlr: 1",
  "- name: HF_TOKEN\n  value: KEY",
  "['--wandb-key',\n 'KEY']",
];

it.each(BELOW)("masks a value under its name, whatever stands before each line: %j", (shape) => {
  for (const prefix of ["", "[rank0]: ", "[default1]:", "(TaskRunner pid=7) ", "2026-01-02T03:04:05Z 12: "]) {
    const text = shape.replace(/(?<=^|\n)/g, prefix);
    for (const secret of [...SECRETS, "hunter"])
      expect(maskSecrets(plant(text, secret))).toBe(plant(text, "***"));
    expect(`${maskSecretBytes(Buffer.from(plant(text, "hunter")))}`).toBe(plant(text, "******"));
  }
});

it.each(BELOW)("masks it too when it comes a line at a time: %j", (shape) => {
  const mask = maskerOfLines();
  const lines = plant(shape, "hunter").split("\n");
  expect(lines.map((line) => mask(line)).join("\n")).toBe(plant(shape, "***"));
});

it("keeps the length of wide characters and bad UTF-8", () => {
  expect(`${maskSecretBytes(Buffer.from("é password=ключ é"))}`).toBe("é password=******** é");
  expect(maskSecretBytes(Buffer.from("\xff token=abc", "latin1")).toString("latin1")).toBe("\xff token=***");
});

it.each(TOKEN_FORMATS)("masks %s with no name beside it", (token) => {
  expect(maskSecrets(`401 for ${token} (a\\n${token}), eval/${token}`)).toBe(
    "401 for *** (a\\n***), eval/***",
  );
  expect(maskSecrets(`${token.slice(0, 9)}\x1b[1m${token.slice(9)}`)).toBe("***");
});

it.each([
  ["HF_TOKEN=abc python x.py", "HF_TOKEN=*** python x.py"],
  ["{'apiKey': 'a b', 'n': 1}", "{'apiKey': '***', 'n': 1}"],
  ['{"password": "a\\"b", "n": 1}', '{"password": "***", "n": 1}'],
  ["PGPASSWORD=123456 psql", "PGPASSWORD=*** psql"],
  ["PGPASSWORD=a,b;c&d) psql", "PGPASSWORD=***) psql"],
  ["password: correct horse battery", "password: ***"],
  ["AWS_SECRET_ACCESS_KEY=/JalrXUtnFEMI/K7MDENG+bPxRfiCYzEXAMPLEKE", "AWS_SECRET_ACCESS_KEY=***"],
  ["postgres://me:p@ss@db/x", "postgres://me:***@db/x"],
  ["postgres://me:p/ss@db/x", "postgres://me:***@db/x"],
  ["https://abc:x-oauth-basic@github.com", "https://***:***@github.com"],
  ["Authorization: Bearer abc", "Authorization: ***"],
  ["password:\n  correct horse", "password:\n  ***"],
  [`Your API key:\n${SECRETS[0]}`, "Your API key:\n***"],
  ["credentials:\n  user: me\n  password: abc", "credentials:\n  user: me\n  password: ***"],
  [
    "- name: HF_TOKEN\n\n  value: abc\npassword:\n\n  abc",
    "- name: HF_TOKEN\n\n  value: ***\npassword:\n\n  ***",
  ],
  ["Cookie: a=1; session=abc", "Cookie: ***"],
  ["│ wandb_key │ hunter │", "│ wandb_key │ *** │"],
  ["- name: HF_TOKEN\n  value: abc\n- name: A", "- name: HF_TOKEN\n  value: ***\n- name: A"],
  ["api_key: >-\n  abc\nlr: 1", "api_key: >-\n  ***\nlr: 1"],
  ["['--wandb-key',\n 'abc',\n '--lr']", "['--wandb-key',\n '***',\n '--lr']"],
  [
    "-----BEGIN RSA PRIVATE KEY-----\nMIIE\nab==\n-----END RSA PRIVATE KEY-----",
    "-----BEGIN RSA PRIVATE KEY-----\n***\n***\n-----END RSA PRIVATE KEY-----",
  ],
  [`[rank0]: ${"MIIEvQIBADANBgkq".repeat(4)}`, "[rank0]: ***"],
])("masks %j", (text, masked) => {
  expect(maskSecrets(text)).toBe(masked);
});

it.each([
  "eos_token=</s> max_tokens=5 --tokenizer x tokenizer=Qwen/Qwen2.5-7B",
  "{'pad_token': '<|endoftext|>', 'think_token': '<think>', 'pad_token_id': 151643}",
  "│ eos_token │ <|im_end|> │",
  "ValueError: Invalid credentials: please log in",
  "SyntaxError: Unexpected token: identifier",
  "worker ended by sig: SIGTERM",
  "| token | count |",
  "EOS token: end",
  "Added 1 special token: [PAD]",
  "hub_token=None, hub_token=<HUB_TOKEN>, use_auth_token=True",
  "HF_HUB_DISABLE_IMPLICIT_TOKEN=1 TOKENIZER_NAME=gpt2 TOKENIZERS_PARALLELISM=false",
  "export HF_TOKEN=$HF_TOKEN; wandb login $WANDB_API_KEY",
  "PWD=/home/me/run HF_TOKEN_PATH=/home/me/.cache/token GOOGLE_APPLICATION_CREDENTIALS=/etc/sa.json",
  "prompt_key=prompt --input-key messages REWARD_KEY=score key=val/acc@1",
  "Missing key: model.layers.0.self_attn.q_proj.weight",
  "Missing key(s) in state_dict: model.embed_tokens.weight",
  "KeyError: 'loss'",
  "step:3 - perf/ms_per_token:0.41 - loss/token:1.5e-03 - pass@1:0.5 - entropy_token:nan - time/token: 12ms",
  "forward_pass: done",
  "['HF_TOKEN', 'WANDB_API_KEY']",
  "model = load(name, token=token, api_key=os.environ['A'], secret=self.secret, auth=get_auth())",
  `commit ${COMMIT}, revision=${COMMIT}, cache_key=${COMMIT}`,
  `tokenizer at /cache/models--a--b/snapshots/${COMMIT}/tokenizer.json`,
  `sha256 ${COMMIT}${COMMIT.slice(0, 24)}`,
  "ssh://git@github.com/a/b abfss://data@account.dfs.core.windows.net http://host:8000/a@b",
  "Run `wandb login` first. wandb login failed. Use wandb login --relogin to force it",
  "python -u train.py:main; mkdir -p out; docker run -u 1000:1000 -p 80:80 image",
  "Basic information",
  "  if not hf_token:\n    raise ValueError",
  "Password:\nTraceback (most recent call last):",
  "Password: \nAborted",
  "HF_TOKEN=\nLANG=C.UTF-8",
  "  hub_token:\n  seed: 42",
  "{'hub_token':\n None,\n 'lr': 1}",
  "Invalid credentials:\n  please log in",
  "Missing keys:\n  - model.layers.0.self_attn.q_proj.weight",
  "eos_token:\n  end",
  "signature = inspect.signature(model.forward); self.hub_token = token; token=kwargs.get('token')",
  "key: Qwen2ForCausalLM, pad token for Qwen/Qwen3-30B-A3B",
  "['--use_auth_token', '--lr']",
  "\x1b[32mtokens/s\x1b[0m: 5",
])("leaves %j alone", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

it("keeps every line break, and for bytes the length, in any mix of shapes", () => {
  const pieces = [...SECRET_SHAPES, ...COLOURED_SECRET_SHAPES].flatMap((shape) =>
    plant(shape, SECRETS[0]).split(/\b/),
  );
  let seed = 1;
  const pick = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  for (let round = 0; round < 3000; round++) {
    const runOf = (at) => pieces.slice(at, at + pick(14)).join("") + ["\n", "\r", "é", ""][pick(4)];
    const text = Array.from({ length: 6 }, () => runOf(pick(pieces.length))).join("");
    expect(maskSecrets(text).match(/[\r\n]/g)).toEqual(text.match(/[\r\n]/g));
    const bytes = Buffer.from(text);
    expect(maskSecretBytes(bytes).every((byte, at) => byte === bytes[at] || byte === 0x2a)).toBe(true);
  }
});

it("judges a name and its value together", () => {
  expect(isSecret("OPENAI_KEY", "abcdefghijkl")).toBe(true);
  expect(isSecret("TOKENIZER_NAME", "meta-llama/Llama-3.1-8B")).toBe(false);
  expect(isSecret("SSH_KEY", "/home/me/.ssh/id_rsa")).toBe(false);
});

// A pattern that backtracks would take hours here, and so outlast any timeout.
it.each([
  ...[
    "a",
    " ",
    "key",
    "key=",
    "token=1,",
    "token ",
    "key='",
    "key|",
    "eyJ-",
    "://",
    "://a:@",
    "sk-",
    "\x1b[",
  ],
  ...["curl ", "echo ", "wandb login -a ", "az login ", "Bearer ", "password: a ", "key=(", "-----BEGIN "],
  ...["key:\n- ", "key: |\n ", "key:\n[a](b)"],
])("gets through 200 kB of %j", { timeout: 30_000 }, (piece) => {
  const line = `${piece.repeat(200_000 / piece.length)}@\nHF_TOKEN=abc`;
  expect(maskSecrets(line).slice(-12)).toBe("HF_TOKEN=***");
});

it.each(["", "token=", 'token="', "sk-", "Bearer 1"])("survives a 10 MB word after %j", (before) => {
  expect(maskSecrets(`${before}${"A".repeat(1e7)}\nHF_TOKEN=abc`).slice(-12)).toBe("HF_TOKEN=***");
});
