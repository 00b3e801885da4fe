import type { Point } from "@x/run-report";

/** The bit of each dot in a Braille cell, by row and column. */
const DOTS = [
  [0x01, 0x08],
  [0x02, 0x10],
  [0x04, 0x20],
  [0x40, 0x80],
];

export interface Scale {
  firstStep: number;
  lastStep: number;
  low: number;
  high: number;
}

const share = (value: number, from: number, to: number): number =>
  to > from ? (value / 2 - from / 2) / (to / 2 - from / 2) : 0.5;

/** The cell that a step is drawn in. */
export const columnOf = (step: number, { firstStep, lastStep }: Scale, width: number): number =>
  Math.round(share(step, firstStep, lastStep) * (2 * width - 1)) >> 1;

/** Each column of dots spans all of its values, so that a spike of one step shows. A value that is not finite is `×`. */
export function plot(
  points: readonly Point[],
  { firstStep, lastStep, low, high }: Scale,
  width: number,
  height: number,
): string[] {
  const cells = Array.from({ length: height }, () => new Uint8Array(width));
  const broken = new Set<number>();
  const stroke = (x: number, fromY: number, toY: number): void => {
    for (let y = Math.min(fromY, toY); y <= Math.max(fromY, toY); y++) {
      const row = cells[y >> 2];
      if (row) row[x >> 1] = (row[x >> 1] ?? 0) | (DOTS[y & 3]?.[x & 1] ?? 0);
    }
  };
  let before: { x: number; y: number } | undefined;
  for (const [step, value] of points) {
    const x = Math.round(share(step, firstStep, lastStep) * (2 * width - 1));
    if (typeof value !== "number") {
      broken.add(x >> 1);
      before = undefined;
      continue;
    }
    const y = Math.round((1 - share(Math.min(high, Math.max(low, value)), low, high)) * (4 * height - 1));
    const from = before ?? { x, y };
    let lastY = from.y;
    for (let at = from.x + 1; at < x; at++) {
      const atY = Math.round(from.y + ((y - from.y) * (at - from.x)) / (x - from.x));
      stroke(at, lastY + Math.sign(atY - lastY), atY);
      lastY = atY;
    }
    stroke(x, lastY + Math.sign(y - lastY), y);
    before = { x, y };
  }
  return cells.map((row, at) =>
    Array.from(row, (bits, column) =>
      at === 0 && broken.has(column) ? "×" : bits ? String.fromCharCode(0x2800 + bits) : " ",
    ).join(""),
  );
}
