import { resolve } from "node:path";
import { maskSecrets } from "@x/user-text";
import type { OutputStream } from "../folder/encode-records.js";
import { HEARTBEAT_MS } from "../folder/recorder-alive.js";
import { rendezvousOf } from "../folder/rendezvous.js";
import type { JobExit, RunJson } from "../folder/run-json.js";
import { ProbeChannel } from "../probe/probe-channel.js";
import type { ProbeFolder } from "../probe/probe-folder.js";
import { envSecrets, maskValues } from "../secrets/env-secrets.js";
import { maskCommand } from "../secrets/mask-command.js";
import { SecretFilter } from "../secrets/secret-filter.js";
import { FolderWriter, type RecordingState } from "../writer/folder-writer.js";
import { newRunId, RunJournal } from "./run-journal.js";

const OOM_POLL_MS = 500;
const NEWLINE = 0x0a;

export interface RecordingOptions {
  launch: Pick<RunJson, "streams"> & {
    command: readonly string[];
    env: NodeJS.ProcessEnv;
    name?: string | undefined;
    root: string;
    attached?: readonly string[] | undefined;
    secrets?: readonly string[] | undefined;
    cwd: string;
    pid: number;
  };
  nowMs(): number;
  oomKills(): number | undefined;
  probeFolder: ProbeFolder | undefined;
  /** run.json and output.log exist. */
  onReady(): void;
  onState(state: RecordingState): void;
  /** Called with a whole warning, perhaps many times. */
  onProblem(message: string): void;
}

/** One run folder, being written: the output, probe records and journal of all the run's attempts. */
export class Recording {
  readonly id: string;
  readonly dir: string;
  readonly startedAtMs: number;
  readonly #options: RecordingOptions;
  readonly #journal: RunJournal;
  readonly #writer: FolderWriter;
  readonly #filter: SecretFilter;
  readonly #probe: ProbeChannel | undefined;
  readonly #openLines = new Set<OutputStream>();
  readonly #timers: NodeJS.Timeout[];

  constructor(options: RecordingOptions) {
    const { nowMs, probeFolder } = options;
    const { command, env, name, root, attached, cwd, pid, streams } = options.launch;
    const secrets = [...(options.launch.secrets ?? []), ...envSecrets(env)];
    this.#options = options;
    this.startedAtMs = nowMs();
    this.id = newRunId(this.startedAtMs);
    this.dir = resolve(root, this.id);
    this.#journal = new RunJournal({
      name: name === undefined ? null : maskSecrets(maskValues(name, secrets)),
      command: maskCommand(command.map((argument) => maskValues(argument, secrets))),
      cwd: maskValues(cwd, secrets),
      pid,
      streams,
      rendezvous: rendezvousOf(command, env),
      attached: attached?.map((path) => resolve(path)),
      startedAtMs: this.startedAtMs,
    });
    const writer = new FolderWriter(this.dir, {
      onReady: options.onReady,
      onProblem: (problem) =>
        options.onProblem(
          `cannot record all of this run in ${this.dir}: ${problem}. The job is not affected.`,
        ),
      onState: (state) => {
        this.#journal.noteDropping(state === "dropping" || state === "stopped", nowMs());
        options.onState(state);
      },
    });
    this.#writer = writer;
    writer.save(this.#json());
    this.#probe = probeFolder && new ProbeChannel(probeFolder, secrets, (lines) => writer.appendProbe(lines));
    this.#filter = new SecretFilter(secrets, (stream, timeMs, bytes) => writer.append(stream, timeMs, bytes));
    this.#timers = [
      setInterval(() => this.#saveSoon(), HEARTBEAT_MS),
      setInterval(() => this.#countOomKills() && this.#saveSoon(), OOM_POLL_MS),
    ];
  }

  get droppedBytes(): number {
    return this.#writer.droppedBytes;
  }

  /** Whether output is reaching the disk promptly. */
  get isLive(): boolean {
    return this.#writer.state === "live" && this.#options.launch.streams !== "none";
  }

  /** Returns a promise when the caller should pause until it resolves. */
  addOutput(stream: OutputStream, bytes: Buffer): Promise<void> | undefined {
    if (bytes.at(-1) === NEWLINE) this.#openLines.delete(stream);
    else this.#openLines.add(stream);
    return this.#filter.push(stream, this.#options.nowMs(), bytes);
  }

  addRecord(record: { type: string }): void {
    this.#probe?.add(record);
  }

  /** Changes run.json. */
  note(change: (journal: RunJournal) => void): void {
    change(this.#journal);
    this.#saveSoon();
  }

  /** Call it as an attempt exits. Gives the time. */
  noteExit(): number {
    this.#countOomKills();
    return this.#options.nowMs();
  }

  /** Ends a line that was cut off, which the next attempt's first would be read as part of. */
  endLines(): void {
    for (const stream of this.#openLines) void this.addOutput(stream, Buffer.of(NEWLINE));
  }

  /** Resolves to whether the folder has all that is known so far. */
  async flush(): Promise<boolean> {
    this.#probe?.flush();
    this.#writer.save(this.#json());
    return (await this.#writer.flush()) && this.isLive;
  }

  /** Resolves to whether there is a complete folder to read. */
  async close(exit: JobExit, endedAtMs: number): Promise<boolean> {
    for (const timer of this.#timers) clearInterval(timer);
    this.#filter.end();
    this.#probe?.close();
    this.#journal.noteEnd(exit, endedAtMs);
    const flushed = await this.#writer.close(() => this.#json());
    if (!flushed)
      this.#options.onProblem(
        `the disk that holds ${this.dir} is slow or hung, so the record may be incomplete.`,
      );
    return flushed && this.#writer.ready && this.#writer.state !== "stopped";
  }

  #json(): string {
    return this.#journal.text(this.#options.nowMs(), this.#writer.droppedBytes);
  }

  /** Nothing is piled on a disk that is already behind. */
  #saveSoon(): void {
    if (this.#writer.state !== "delayed") this.#writer.save(this.#json());
  }

  #countOomKills(): boolean {
    return this.#journal.noteOomKills(this.#options.oomKills(), this.#options.nowMs());
  }
}
