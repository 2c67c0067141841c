import { countOf } from "@/lib/platform/text/count";
import { printable } from "@/lib/platform/text/printable";
import { describeLocation, type Finding, type Location } from "@/lib/platform/validation/finding";
import { findingsOf } from "./findings";
import { INSTALLERS } from "./installers";
import {
  BOOTSTRAP_LABELS,
  describeCounts,
  KIND_NOUNS,
  SEVERITY_NOUNS,
  STATUS_LABELS,
  WHERE_SCANS_LOOK,
} from "./labels";
import type { Report } from "./report";
import { tokensIn } from "./tokens";

/** A report as `countersign harness status --json` prints it. */
export function statusOf(report: Report) {
  const { findings: _, lastChange: __, ...summary } = report.summary;
  const files = report.files.map(({ findings: _, digest: __, ...file }) => file);
  return { files, findings: findingsOf(report), ...summary };
}

const place = (location: Location) => [describeLocation(location), location.quote].filter(Boolean).join("  ");

const linesOf = ({ severity, location, message, related = [], remedy, rule }: Finding) => [
  "",
  `${SEVERITY_NOUNS[severity]}  ${place(location)}`,
  `  ${message}`,
  ...related.map((other) => `  Also: ${place(other)}`),
  `  ${remedy} (${rule})`,
];

export function describeStatus({ files, findings, fixed, bootstrap }: ReturnType<typeof statusOf>): string {
  if (files.length === 0) return `There is no harness here. The scan looked at ${WHERE_SCANS_LOOK}.`;
  const present = files.filter(({ size, status }) => size > 0 || status !== "missing");
  const countIn = (isPlugin: boolean) =>
    describeCounts(
      KIND_NOUNS,
      present.filter(({ plugin }) => Boolean(plugin) === isPlugin).map(({ kind }) => kind),
    );
  const weight = (client: "claude" | "codex") => tokensIn(files.reduce((sum, file) => sum + file.weight[client], 0));
  const unknown = files.find(({ status, managed }) => status === "unknown" && managed);
  const facts = {
    Files: countIn(false),
    "In plugins": countIn(true),
    "Fixed harness":
      fixed &&
      `${INSTALLERS[fixed.installer].label} ${fixed.version ?? "(no valid manifest)"}: ${STATUS_LABELS[fixed.status].toLowerCase()}`,
    "Why unknown": fixed?.status === "unknown" && unknown?.managed?.reason,
    Bootstrap: fixed && BOOTSTRAP_LABELS[bootstrap.status].toLowerCase(),
    "Every session": `about ${countOf(weight("claude"), "token")} in Claude Code${weight("codex") ? `, ${weight("codex").toLocaleString("en")} in Codex` : ""}`,
    Findings:
      describeCounts(
        SEVERITY_NOUNS,
        findings.map(({ severity }) => severity),
      ) || "none",
  };
  const heading = Object.entries(facts).flatMap(([label, value]) => (value ? `${label.padEnd(15)}${value}` : []));
  return [...heading, ...findings.flatMap(linesOf)].map(printable).join("\n");
}
