import { Block, type ByteReader, decodeChars } from "./block.js";
import { Scanner, type SegmentReader } from "./scanner.js";

// V8 maps fresh pages for each string of 128 KiB or more, which triples the cost of making one.
const BLOCK_BYTES = 64 * 1024;
const TAIL_BYTES = 16 * 1024;
const CRI_HEADER =
  /(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[\d.]{0,10}(?:Z|[+-]\d\d:\d\d)) (stdout|stderr) ([PF])(?: |(?=\r?\n))/y;
const DOCKER_START = /\{"log": ?"/y;
const HEADER_BYTES = 48;
const MAX_DOCKER_RECORD_BYTES = 256 * 1024;
/** A file with no record among its first lines is plain output. */
const PLAIN_AFTER_LINES = 20;

function parseDocker(text: string): { log: string; stream?: unknown; time?: string } | undefined {
  try {
    const { log, stream, time } = JSON.parse(text);
    return typeof log === "string"
      ? {
          log,
          stream,
          time: typeof time === "string" && /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/.test(time) ? time : undefined,
        }
      : undefined;
  } catch {
    return undefined;
  }
}

/** Undoes the CRI and Docker JSON log formats, if the file is in one: it joins each stream's pieces and keeps their times. */
export class Deframer implements ByteReader {
  /** The number of the line that it has reached. */
  line = 1;
  readonly #reader: SegmentReader;
  readonly #stdout: Scanner;
  readonly #stderr: Scanner;
  #stream: Scanner;
  #mode: "line-start" | "plain" | "partial" | "full" | "docker" = "line-start";
  #isFramed = false;
  /** Reading may start in the middle of a file. */
  #firstLine: number | undefined;
  #stamp = "";
  /** The start of a line that is too short to tell its mode, and of a Docker record. */
  #held = "";
  #docker = "";
  #block = new Block(Buffer.alloc(0));
  /** The end of what came before that block. */
  #tail = "";

  constructor(reader: SegmentReader) {
    this.#reader = reader;
    this.#stream = this.#stdout = new Scanner(reader);
    this.#stderr = new Scanner(reader);
  }

  /** What each output stream has begun, the latest first. */
  get unfinished(): { stream: Scanner; segment: Scanner["unfinished"] }[] {
    const held = { text: this.#isFramed ? "" : decodeChars(this.#held), line: this.line, stamp: undefined };
    const streams = [this.#stream, this.#stream === this.#stdout ? this.#stderr : this.#stdout];
    return [
      ...streams.map((stream) => ({ stream, segment: stream.unfinished })),
      { stream: this.#stdout, segment: held },
    ];
  }

  push(bytes: Buffer): void {
    for (let at = 0; at < bytes.length; at += BLOCK_BYTES)
      this.#read(bytes.subarray(at, at + BLOCK_BYTES), false);
  }

  idle(): void {
    this.#stdout.readWaitingBar();
    this.#stderr.readWaitingBar();
  }

  end(isComplete: boolean): void {
    this.#read(Buffer.alloc(0), true);
    if (this.#docker) this.#readDockerRecord("");
    this.#stdout.end(isComplete);
    this.#stderr.end(isComplete);
  }

  /** The last lines of the file up to the segment being read, that one included, whether or not they were wanted. */
  recentLines(): string[] {
    const { chars, position } = this.#block;
    const text = decodeChars((this.#tail + chars.slice(0, position)).slice(-TAIL_BYTES));
    return text.split(/\r*\n/).map((line) => {
      const record = line.startsWith('{"log"') ? parseDocker(line) : undefined;
      return record ? `${record.time} ${record.log.trimEnd()}` : line;
    });
  }

  #read(bytes: Buffer, isLast: boolean): void {
    const before = this.#block;
    const done = before.chars.slice(0, before.position);
    this.#tail =
      done.length >= TAIL_BYTES
        ? done
        : (this.#tail.length > 2 * TAIL_BYTES ? this.#tail.slice(-TAIL_BYTES) : this.#tail) + done;
    const block = new Block(this.#held ? Buffer.concat([Buffer.from(this.#held, "latin1"), bytes]) : bytes);
    const { chars } = block;
    this.#block = block;
    this.#held = "";
    let at = 0;
    this.#firstLine ??= this.line;
    while (at < chars.length && (this.#isFramed || this.line < this.#firstLine + PLAIN_AFTER_LINES)) {
      const newline = chars.indexOf("\n", at);
      if (this.#mode === "line-start") {
        if (!isLast && newline < 0 && chars.length - at < HEADER_BYTES && /[\d{]/.test(chars.charAt(at))) {
          this.#held = chars.slice(at);
          block.position = at;
          return;
        }
        at = this.#readHeader(chars, at);
      }
      at = this.#readRecord(block, at, newline);
    }
    if (at < chars.length) this.#pushPlain(block, at, chars.length);
    block.position = chars.length;
  }

  /** Chooses the mode of the line at `at`, and returns where its content starts. */
  #readHeader(chars: string, at: number): number {
    CRI_HEADER.lastIndex = DOCKER_START.lastIndex = at;
    const header = CRI_HEADER.exec(chars);
    const stream = header?.[2] === "stderr" ? this.#stderr : this.#stdout;
    // A bar on stderr was drawn before the record that now follows on stdout.
    if (stream !== this.#stream) this.#stream.readWaitingBar();
    this.#stream = stream;
    this.#stamp = header?.[1] ?? "";
    if (header) this.#mode = header[3] === "P" ? "partial" : "full";
    else this.#mode = DOCKER_START.test(chars) ? "docker" : "plain";
    this.#isFramed ||= this.#mode !== "plain";
    return at + (header?.[0].length ?? 0);
  }

  /** Reads up to `newline`, or with none to the block's end, and returns where to go on. */
  #readRecord(block: Block, at: number, newline: number): number {
    const mode = this.#mode;
    const end = newline < 0 ? block.chars.length : newline + 1;
    if (mode === "plain") this.#pushPlain(block, at, end);
    else if (mode === "docker")
      this.#docker += block.chars.slice(
        at,
        Math.min(end, at + MAX_DOCKER_RECORD_BYTES - this.#docker.length),
      );
    else {
      this.#stream.line = this.line;
      this.#stream.push(block, at, mode === "partial" && newline >= 0 ? newline : end, this.#stamp);
    }
    if (newline < 0) return end;
    block.position = newline;
    if (mode === "docker") this.#readDockerRecord("\n");
    if (mode !== "plain") this.line++;
    this.#mode = "line-start";
    return mode === "full" ? this.#skipChatter(block, end) : end;
  }

  #pushPlain(block: Block, from: number, to: number): void {
    this.#stdout.line = this.line;
    this.#stdout.push(block, from, to);
    this.line = this.#stdout.line;
  }

  #readDockerRecord(lineEnd: string): void {
    const text = decodeChars(this.#docker);
    // A record that was cut off is read as the text that it is.
    const { log, stream, time } = parseDocker(text) ?? { log: text.trimEnd() + lineEnd };
    const scanner = stream === "stderr" ? this.#stderr : this.#stdout;
    const block = new Block(Buffer.from(log));
    this.#docker = "";
    scanner.line = this.line;
    scanner.push(block, 0, block.chars.length, time);
  }

  /** Passes over the whole records from `from` that are like the one before, and that the reader does not want. */
  #skipChatter(block: Block, from: number): number {
    const { chars } = block;
    const tag = this.#stream === this.#stderr ? " stderr F " : " stdout F ";
    const tagAt = this.#stamp.length;
    if (!this.#stream.isAtLineStart) return from;
    for (let at = from; ; this.line++) {
      const newline = chars.indexOf("\n", at);
      if (newline < 0 || !chars.startsWith(tag, at + tagAt)) return at;
      if (this.#reader.find(block, at + tagAt + tag.length, newline) < newline) return at;
      at = newline + 1;
    }
  }
}
