const HALF_YEAR_MS = 183 * 86_400_000;

const pairAt = (text: string, at: number): number =>
  (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;

/** Turns a file's timestamps into epoch milliseconds. Those with no year take it from the ones before. */
export class Calendar {
  #latestMs: number;
  #day = { date: -1, zone: "", startMs: Number.NaN };

  /** `aroundMs` is any time within half a year of the log, such as the file's last change. */
  constructor(aroundMs: number) {
    this.#latestMs = aroundMs;
  }

  /** Whether the latest full timestamp named its zone. */
  get namesZone(): boolean {
    return this.#day.zone !== "";
  }

  /** One for looking at other lines, which leaves this one as it is. */
  copy(): Calendar {
    return new Calendar(this.#latestMs);
  }

  /**
   * `2026-03-01 10:00:00` or `03/01/2026 10:00:00`, with any fraction after a point or a comma, and any zone such
   * as `Z`, `+02:00` or `+0200`. A time with none is read as UTC.
   */
  full(stamp: string, from = 0, to: number = stamp.length): number | null {
    const isYearFirst = stamp.charCodeAt(from + 2) !== 47;
    const year =
      pairAt(stamp, from + (isYearFirst ? 0 : 6)) * 100 + pairAt(stamp, from + (isYearFirst ? 2 : 8));
    const month = pairAt(stamp, from + (isYearFirst ? 5 : 0));
    const day = pairAt(stamp, from + (isYearFirst ? 8 : 3));
    let ms =
      ((pairAt(stamp, from + 11) * 60 + pairAt(stamp, from + 14)) * 60 + pairAt(stamp, from + 17)) * 1000;
    let at = from + 19;
    if (at < to && (stamp[at] === "." || stamp[at] === ",")) {
      for (let worth = 100; ++at < to; worth = (worth / 10) | 0) {
        const digit = stamp.charCodeAt(at) - 48;
        if (digit < 0 || digit > 9) break;
        ms += digit * worth;
      }
    }
    const date = (year * 100 + month) * 100 + day;
    const zone = at === to ? "" : stamp.slice(at, to);
    // Parsing is slow, and a day's lines all share one midnight.
    if (date !== this.#day.date || zone !== this.#day.zone) {
      const iso = String(date).replace(/(..)(..)$/, "-$1-$2");
      this.#day = {
        date,
        zone,
        startMs: Date.parse(`${iso}T00:00:00${zone.replace(/(\d\d)(\d\d)/, "$1:$2") || "Z"}`),
      };
    }
    if (Number.isNaN(this.#day.startMs)) return null;
    this.#latestMs = this.#day.startMs + ms;
    return this.#latestMs;
  }

  withoutYear(month: string, day: string, clock: string): number | null {
    const latestMs = this.#latestMs;
    const year = new Date(latestMs).getUTCFullYear();
    for (const candidate of [year, year - 1, year + 1]) {
      const ms = Date.parse(`${candidate}-${month.padStart(2, "0")}-${day}T${clock.replace(",", ".")}Z`);
      if (Math.abs(ms - latestMs) <= HALF_YEAR_MS) return ms;
    }
    return null;
  }
}
