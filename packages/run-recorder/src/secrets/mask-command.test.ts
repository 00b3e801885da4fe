import { expect, it } from "vitest";
import { maskCommand } from "./mask-command.js";

it.each([
  [
    ["--hub_token", "two words, more"],
    ["--hub_token", "***"],
  ],
  [
    ["-password", "-starts-with-a-dash"],
    ["-password", "***"],
  ],
  [
    ["--api-key=a b", "HF_TOKEN=x;y", "+wandb.api_key=z"],
    ["--api-key=***", "HF_TOKEN=***", "+wandb.api_key=***"],
  ],
  [
    ["sh", "-c", "train --token abc --lr 1"],
    ["sh", "-c", "train --token *** --lr 1"],
  ],
  [
    ["wandb", "login", "--relogin", "0123abc"],
    ["wandb", "login", "--relogin", "***"],
  ],
  [
    ["curl", "-u", "me:pw", "-u", "me:two words", "https://a.example"],
    ["curl", "-u", "me:***", "-u", "***", "https://a.example"],
  ],
  [["--db=postgres://me:pw@host/db"], ["--db=postgres://me:***@host/db"]],
])("masks %j", (command, masked) => {
  expect(maskCommand(command)).toEqual(masked);
  expect(maskCommand(masked)).toEqual(masked);
});

it.each([
  "docker login -u me -phunter2 registry.example",
  "apptainer registry login -u me -p hunter2",
  "mariadb -u me -phunter2",
  "sshpass -v -p hunter2 ssh -p 22 host",
  "mongosh -u me -p hunter2",
  "twine upload -p hunter2 dist",
  "sqlcmd -U me -P hunter2",
  "7z x -phunter2 data.7z",
  "ldapsearch -w hunter2",
  "smbclient -U me%hunter2",
  "openssl enc -d -pass pass:hunter2",
  "xtrain run --webhook https://chat.example/hunter2",
])("masks the password in %s, also inside a shell's script", (line) => {
  expect(maskCommand(line.split(" ")).join(" ")).toBe(line.replace("hunter2", "***"));
  expect(maskCommand(["sh", "-c", line])[2]).toBe(line.replace("hunter2", "***"));
});

it("masks a password whole, whatever characters it or the arguments before it hold", () => {
  expect(maskCommand(["docker", "login", "-p", "a|b\\c;d`e"]).at(-1)).toBe("***");
  expect(maskCommand(["mysql", "-e", "select 1; select 2", "-phunter2"]).at(-1)).toBe("-p***");
});

it.each([
  "docker run -p 8080:80 image",
  "mkdir -p out",
  "sbatch -p gpu job.sh",
  "mysql -p shop",
  "ssh -p 22 host",
])("leaves the -p of %s alone", (line) => expect(maskCommand(line.split(" ")).join(" ")).toBe(line));

it("leaves ordinary arguments alone", () => {
  const command = ["train", "--eos_token", "</s>", "--use_auth_token", "--max_tokens", "512", "lr=1e-4"];
  expect(maskCommand(command)).toEqual(command);
});
