import { FINDING_KINDS, type FindingKind, type PrivacyFinding } from "@/lib/platform/personal-data/finding";

const PLACEHOLDER = new RegExp(String.raw`\[(${FINDING_KINDS.join("|")})-(\d{1,6})\]`, "g");

/** Findings of one identity are one thing, however often it is named: they share a placeholder and a decision. */
export const identityOf = (text: string, { kind, start, end }: PrivacyFinding) =>
  `${kind}:${kind === "credential" ? text.slice(start, end) : text.slice(start, end).toLowerCase()}`;

/** Returns a function that redacts any part of `whole`. Numbering continues after the existing placeholders. */
export function redactorFor(whole: string) {
  const counts = new Map<string, number>();
  for (const [, kind = "", number] of whole.matchAll(PLACEHOLDER)) {
    counts.set(kind, Math.max(counts.get(kind) ?? 0, Number(number)));
  }
  const placeholders = new Map<string, string>();

  function placeholderFor(identity: string, kind: FindingKind) {
    if (!placeholders.has(identity)) {
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      placeholders.set(identity, `[${kind}-${counts.get(kind)}]`);
    }
    return placeholders.get(identity);
  }

  /** `findings` are in order, outermost first. */
  return (text: string, findings: PrivacyFinding[]): string => {
    let redacted = "";
    let from = 0;
    for (const finding of findings) {
      if (finding.start >= from) {
        redacted += text.slice(from, finding.start) + placeholderFor(identityOf(text, finding), finding.kind);
      }
      from = Math.max(from, finding.end);
    }
    return redacted + text.slice(from);
  };
}

export const redact = (text: string, findings: PrivacyFinding[]) => redactorFor(text)(text, findings);
