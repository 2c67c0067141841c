const UNITS = [
  ["d", 86_400_000],
  ["h", 3_600_000],
  ["min", 60_000],
] as const;

/** The largest unit that fits a length of time, and that unit's milliseconds. */
export const unitFor = (ms: number) => UNITS.find(([, length]) => ms >= length) ?? (["s", 1_000] as const);

/** "40 s", "12 min", "1.5 h". */
export function describeSpan(ms: number, [unit, length] = unitFor(ms)) {
  const count = ms / length;
  return `${count.toLocaleString("en", { maximumFractionDigits: count < 10 ? 1 : 0 })} ${unit}`;
}
