// The spellings that Python 3.11's `datetime.fromisoformat` accepts. `Date.parse` takes others, and not all of these.

const DATE =
  /^(?<year>\d{4})(?<dash>-?)(?:(?<month>\d\d)\k<dash>(?<day>\d\d)|W(?<week>\d\d)(?:\k<dash>(?<weekday>\d))?)$/;
/** Python takes what follows the seconds for a fraction, after a colon or with no mark at all. */
const CLOCK = /^(\d\d)(?:(:?)(\d\d)(?:\2(\d\d)(?:\2(?:(?<=:)\d|\d\d)\d*$)?)?)?(?:[.,]\d+)?$/;
const DAY_MS = 86_400_000;

/** Any character may follow the date, even a digit, so its length is settled by its start. */
function lengthOfDate(text: string): number {
  if (/^\d{4}-W\d\d-\d(?!\d)/.test(text) || /^\d{4}-\d/.test(text)) return 10;
  const digits = /^\d{4}W(\d*)/.exec(text)?.[1]?.length;
  if (digits === undefined) return 8;
  return digits < 4 ? 5 + digits : digits % 2 ? 7 : 8;
}

function utcDate(year: number, month: number, day: number) {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date;
}

function dayOf(text: string): number | null {
  const parts = DATE.exec(text)?.groups ?? {};
  const [year = 0, month = 0, day = 0, week = 0] = [parts.year, parts.month, parts.day, parts.week].map(Number);
  if (!year) return null;
  if (!parts.week) {
    const date = utcDate(year, month, day);
    return date.getUTCMonth() === month - 1 ? date.getTime() : null;
  }
  const weekday = Number(parts.weekday ?? 1);
  // A week belongs to the year of its Thursday, and 4 January is always in the first.
  const thursday = 8 - (utcDate(year, 1, 4).getUTCDay() || 7) + (week - 1) * 7;
  const date = utcDate(year, 1, thursday - 4 + weekday);
  const exists = utcDate(year, 1, thursday).getUTCFullYear() === year && date.getUTCFullYear() <= 9999;
  return exists && weekday >= 1 && weekday <= 7 ? date.getTime() : null;
}

function clockOf(text: string) {
  const [, hours, , minutes = 0, seconds = 0] = CLOCK.exec(text) ?? [];
  const ms = ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
  return ms < DAY_MS ? { ms, isTimeOfDay: Number(minutes) < 60 && Number(seconds) < 60 } : null;
}

/** To the second. Without a zone it is read as UTC. Null if the spelling is not accepted. */
export function readTimestamp(text: string): { ms: number; hasZone: boolean } | null {
  const length = lengthOfDate(text);
  const day = dayOf(text.slice(0, length));
  if (day === null) return null;
  if (text.length === length) return { ms: day, hasZone: false };
  const [, time = "", zone] = /^.([^Z+-]*)(.+)?$/su.exec(text.slice(length)) ?? [];
  // Before a zone, Python overlooks one character after a whole field, and anything after six digits of a fraction.
  const overlooked = time.replace(/([.,]\d{6}).*|^([\d:]+)\p{ASCII}$/su, "$1$2");
  const clock = clockOf(time) ?? (zone ? clockOf(overlooked) : null);
  if (!clock?.isTimeOfDay) return null;
  if (!zone || zone === "Z") return { ms: day + clock.ms, hasZone: Boolean(zone) };
  const offset = zone[0] !== "Z" && clockOf(zone.slice(1));
  return offset ? { ms: day + clock.ms + (zone[0] === "-" ? offset.ms : -offset.ms), hasZone: true } : null;
}

/** As Python writes the present: 2026-10-10T10:00:00.123000+00:00. */
export const timestampOf = (iso: string) => iso.replace("Z", "000+00:00");
