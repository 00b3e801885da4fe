/**
 * An exponential moving average, corrected for its start so that the first values are not pulled to zero.
 * A null stays a gap, and leaves the average as it was.
 */
export function smooth(values: readonly (number | null)[], weight: number): (number | null)[] {
  let [sum, total] = [0, 0];
  return values.map((value) => {
    if (value === null) return null;
    sum = weight * sum + value;
    total = weight * total + 1;
    return sum / total;
  });
}
