/** Lengths and durations are reported in thousandths, so that the order in which they were added up never shows. */
export function reported(value: number): number {
  return Math.floor(value * 1000 + 0.5) / 1000;
}
