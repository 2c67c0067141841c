import { countOf } from "@/lib/platform/text/count";

/** How long a version has waited at each of its reminders. */
export const REMINDER_MINUTES = [15, 60, 240, 1_440] as const;

/** From this wait on, reminders go beyond the assignee, and to webhooks. */
export const OVERDUE_MINUTES = 60;

/** The last reminder that is due, and the next that is not. A server that was down sends one, not all that it missed. */
export const remindersAround = (minutesWaited: number) => ({
  due: REMINDER_MINUTES.findLast((minutes) => minutes <= minutesWaited),
  next: REMINDER_MINUTES.find((minutes) => minutes > minutesWaited),
});

export const describeWait = (minutes: number) =>
  minutes < 60 ? countOf(minutes, "minute") : countOf(minutes / 60, "hour");
