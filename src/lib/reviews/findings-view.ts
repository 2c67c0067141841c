// Which of a version's findings its page shows at first.
import { type Finding, SEVERITIES } from "@/lib/platform/validation/finding";
import type { KindName } from "./kinds/traits";

const REPEATED_BY_THE_DIFF: KindName[] = ["result", "exemption"];

/** Whether they start as one row, unless there is an error. On a phone that leaves room for a diff's first change. */
export const foldsFindings = (kind: KindName, isPhone: boolean) =>
  REPEATED_BY_THE_DIFF.includes(kind) || (isPhone && kind === "change_set");

export const mostSevereFirst = <Each extends Finding>(findings: Each[]) =>
  SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));

/** So that the findings never push the text itself off a phone's screen. One more is shown rather than offered. */
export function shownAtFirst(total: number, isPhone: boolean) {
  const room = isPhone ? 1 : 3;
  return total <= room + 1 ? total : room;
}
