export interface QuietHours {
  /** "22:00". It may be later than `until`, for hours that span midnight. */
  from: string;
  until: string;
  timeZone: string;
}

const MINUTE_MS = 60_000;
const DAY_MINUTES = 1_440;
/** Daylight saving changes happen only on a quarter hour. */
const STEP_MINUTES = 15;

const minutesOf = (time: string) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
const minutesBetween = (earlier: string, later: string) =>
  (minutesOf(later) - minutesOf(earlier) + DAY_MINUTES) % DAY_MINUTES;

/** When the current quiet hours end, in milliseconds, or null if `now` is outside them. */
export function quietUntil({ from, until, timeZone }: QuietHours, now: number): number | null {
  const clock = new Intl.DateTimeFormat("en-GB", { timeZone, hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  const start = Math.floor(now / MINUTE_MS);
  let minute = start;
  while (true) {
    const left = minutesBetween(from, until) - minutesBetween(from, clock.format(minute * MINUTE_MS));
    if (left <= 0) return minute === start ? null : minute * MINUTE_MS;
    minute += Math.min(left, STEP_MINUTES - (minute % STEP_MINUTES));
  }
}
