import type { Span } from "../credentials/credential";

/** Each kind's name is also that of its placeholder. */
export const FINDING_GROUPS = {
  credential: "credential",
  secret: "credential",
  email: "personal",
  phone: "personal",
  person: "personal",
  user: "personal",
  host: "personal",
  address: "personal",
  account: "personal",
  link: "personal",
  log: "project",
  project: "project",
  branch: "project",
  path: "project",
  ticket: "project",
  setting: "project",
  excerpt: "project",
} as const;

export type FindingKind = keyof typeof FINDING_GROUPS;
export const FINDING_KINDS = Object.keys(FINDING_GROUPS) as [FindingKind, ...FindingKind[]];

/** Something that should not be published. It never holds the text itself. */
export interface PrivacyFinding extends Span {
  kind: FindingKind;
  /** What it is, as a phrase: "email address". */
  label: string;
}

const REASONS = {
  credential: "It may grant access, so it can only be removed.",
  personal: "It identifies a person, a machine or a network.",
  project: "It comes from your private project.",
};

export function reasonFor(kind: FindingKind): string {
  if (kind === "log")
    return "A long log can give away more than anyone will read through. Quote the lines that matter.";
  if (kind === "secret") return "It looks like a key or a password. Keep it only if it grants no access.";
  return REASONS[FINDING_GROUPS[kind]];
}

/** Keeping a whole passage must not keep what else was found inside it. */
const isPassage = ({ kind }: Pick<PrivacyFinding, "kind">) => kind === "log" || kind === "excerpt";

const rankOf = (finding: PrivacyFinding) => (isPassage(finding) ? 0 : finding.kind === "credential" ? 1 : 2);

/** In order, outermost first, without those that another covers. A credential is never lost in a lesser finding. */
export function tidy<Finding extends PrivacyFinding>(findings: Finding[]): Finding[] {
  const reached = [0, 0, 0];
  return findings
    .toSorted((a, b) => a.start - b.start || b.end - a.end || rankOf(a) - rankOf(b))
    .filter((finding) => {
      const rank = rankOf(finding);
      const coveredTo = Math.max(reached[rank] ?? 0, rank === 2 ? (reached[1] ?? 0) : 0);
      if (finding.end <= coveredTo) return false;
      reached[rank] = finding.end;
      return true;
    });
}
