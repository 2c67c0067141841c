import { type Finding, SEVERITIES } from "@/lib/platform/validation/finding";
import type { Report } from "./report";

const bySeverity = (a: Finding, b: Finding) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);

/** All of a report's findings, most severe first, and then by file. */
export const findingsOf = ({ summary, files }: Report): Finding[] =>
  [...summary.findings, ...files.flatMap(({ findings }) => findings)].sort(bySeverity);
