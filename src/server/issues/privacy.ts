import { type Draft, issueOf } from "@/lib/issues/draft";
import { inFields } from "@/lib/issues/findings";
import { reviewText } from "@/lib/issues/privacy/review";
import type { PrivacyFinding } from "@/lib/platform/personal-data/finding";
import { Refusal } from "@/lib/platform/refusal";
import { countOf } from "@/lib/platform/text/count";
import { currentVersion } from "@/lib/reviews/review";
import type { Db } from "@/server/platform/db/client";
import { loadContents } from "@/server/platform/events/contents";
import { type Found, textOf } from "./find";

/**
 * The privacy review of a draft's current version. The general checks run each time, so no connector's report can hide
 * their findings.
 */
export async function privacyOf(db: Db, { projectId, review, issue }: Found) {
  const version = currentVersion(review);
  const draft = await textOf(db, projectId, version);
  const refs = issue.checks.filter((check) => check.version === version.number).map(({ findingsRef }) => findingsRef);
  const read = await loadContents(db, projectId, refs);
  const fromProject = refs.flatMap((ref) => read<PrivacyFinding[]>(ref));
  const found = draft ? inFields(draft, reviewText(issueOf(draft).text, fromProject)) : [];
  const keeperOf = (key: string) => (Object.hasOwn(issue.kept, key) && issue.kept[key]) || null;
  const findings = found.map((finding) => ({
    ...finding,
    keptById: finding.kind === "credential" ? null : keeperOf(finding.key),
  }));
  const checkouts = await db.checkout.count({ where: { projectId } });
  const isWaiting = checkouts > 0 && refs.length === 0;
  const open = new Set(findings.filter(({ keptById }) => !keptById).map(({ key }) => key)).size;
  return {
    draft,
    findings,
    checkouts,
    checkedBy: refs.length,
    isWaiting,
    obstacle: obstacleOf(draft, open, isWaiting),
  };
}

function obstacleOf(draft: Draft | null, open: number, isWaiting: boolean): string | null {
  if (!draft) return "This version has been erased.";
  if (open > 0) return `Redact or keep ${countOf(open, "privacy finding")} first.`;
  if (isWaiting) return "No checkout has compared this text with the project yet.";
  return draft.repository ? null : "Choose the repository first.";
}

export function requireLatest({ review }: Found, digest: string) {
  const { number, digest: latest } = currentVersion(review);
  if (digest !== latest) throw new Refusal("conflict", `The draft has changed. Read version ${number} first.`);
}

/** Every call that sends any part of a draft to GitHub gets the draft from here. */
export async function requirePassed(db: Db, found: Found, digest: string) {
  requireLatest(found, digest);
  const { draft, obstacle } = await privacyOf(db, found);
  if (obstacle) throw new Refusal("conflict", obstacle);
  return draft as Draft & { repository: string };
}
