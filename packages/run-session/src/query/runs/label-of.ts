/** What a comparison calls the run at a place, from 0: A to Z, then AA, AB and so on. */
export const labelOf = (at: number): string =>
  (at >= 26 ? labelOf(Math.floor(at / 26) - 1) : "") + String.fromCharCode(65 + (at % 26));
