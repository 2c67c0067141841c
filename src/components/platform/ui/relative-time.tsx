"use client";

import { useSyncExternalStore } from "react";

const MINUTE = 60_000;
const UNITS = [
  ["y", 365 * 24 * 60 * MINUTE],
  ["mo", 30 * 24 * 60 * MINUTE],
  ["d", 24 * 60 * MINUTE],
  ["h", 60 * MINUTE],
  ["m", MINUTE],
] as const;

function describe(date: string, short: boolean) {
  const elapsed = Date.now() - Date.parse(date);
  const unit = UNITS.find(([, length]) => Math.abs(elapsed) >= length);
  if (!unit) return short ? "now" : "just now";
  const [suffix, length] = unit;
  if (elapsed < 0) return `in ${Math.round(-elapsed / length)}${suffix}`;
  return `${Math.floor(elapsed / length)}${suffix}${short ? "" : " ago"}`;
}

// One clock for the whole page; only a label whose text has changed renders again.
const listeners = new Set<() => void>();
let clock: ReturnType<typeof setInterval>;

function subscribe(listener: () => void) {
  if (listeners.size === 0) {
    clock = setInterval(() => {
      for (const notify of listeners) notify();
    }, MINUTE / 2);
  }
  listeners.add(listener);
  return () => {
    listeners.delete(listener);
    if (listeners.size === 0) clearInterval(clock);
  };
}

const thisMinute = () => Math.floor(Date.now() / MINUTE) * MINUTE;

/** The time, to the minute, kept current. */
export const useNow = () => useSyncExternalStore(subscribe, thisMinute, () => 0);

const exact = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** "5m ago" or "in 3d", kept current. `short` drops the "ago". */
export function RelativeTime({
  date,
  short = false,
  className,
}: {
  date: string;
  short?: boolean;
  className?: string;
}) {
  const text = useSyncExternalStore(
    subscribe,
    () => describe(date, short),
    () => "",
  );
  return (
    <time dateTime={date} title={exact.format(new Date(date))} className={className}>
      {text}
    </time>
  );
}
