import { uniqBy } from "es-toolkit";
import { quoted } from "@/lib/platform/markdown/quoted";
import { clip } from "@/lib/platform/text/clip";
import { countOf } from "@/lib/platform/text/count";
import { type Change, lackingIn } from "@/lib/reviews/edits/changes";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { currentVersion, type Review } from "@/lib/reviews/review";
import { namesIn } from "@/server/identity/projects/present";
import type { Db } from "@/server/platform/db/client";
import { loadContent, loadContents } from "@/server/platform/events/contents";
import type { Transaction } from "@/server/platform/events/transaction";

const MAX_QUOTED = 10;
const MAX_LINE = 600;

async function lackingChanges(db: Db, projectId: string, { versions }: Review, text: string): Promise<Change[]> {
  const pairs = versions.flatMap((after, index) => {
    const before = versions[index - 1];
    return after.editorId && before && !before.erased && !after.erased ? { before, after } : [];
  });
  if (pairs.length === 0) return [];
  const refs = pairs.flatMap(({ before, after }) => [before.contentRef, after.contentRef]);
  const read = await loadContents(db, projectId, refs);
  return lackingIn(
    text,
    pairs.map(({ before, after }) => ({
      version: after.number,
      before: read(before.contentRef),
      after: read(after.contentRef),
    })),
  );
}

/** The versions, made by reviewers, whose changes a resubmission or a further edit still lacks. */
export async function editsLackingIn({ db, projectId }: Transaction, review: Review | null, content: unknown) {
  if (!review || !KIND_TRAITS[review.kind].editable || typeof content !== "string") return [];
  return [...new Set((await lackingChanges(db, projectId, review, content)).map(({ version }) => version))];
}

/** For the agent: the reviewers' changes that the current version lacks, if it lacks any. */
export async function describeLackingEdits(db: Db, projectId: string, review: Review) {
  const { number, lacksEdits, contentRef, erased } = currentVersion(review);
  if (!lacksEdits || erased) return undefined;
  const all = await lackingChanges(db, projectId, review, await loadContent(db, projectId, contentRef));
  // A moved line was both removed and added.
  const changes = uniqBy(
    all.filter(({ version }) => lacksEdits.includes(version)),
    ({ version, before, after }) => `${version} ${after || before}`,
  );
  if (changes.length === 0) return undefined;
  const nameOf = await namesIn(db, projectId);
  const described = changes.slice(0, MAX_QUOTED).map(({ version, before, after, seam }) => {
    const who = nameOf(review.versions[version - 1]?.editorId ?? "");
    return `In version ${version}, ${who} ${seam && !(before && after) ? "moved, repeated or removed" : after ? "wrote" : "removed"}:\n${quoted(clip(after || before, MAX_LINE))}`;
  });
  const isOpen = review.state === "pending" || review.state === "change_requested";
  return [
    `Version ${number} lacks or rewords ${countOf(changes.length, "change")} that reviewers made, and its page says so.`,
    ...described,
    changes.length > MAX_QUOTED && `${changes.length - MAX_QUOTED} more are not shown.`,
    isOpen ? "Put back what you did not mean to drop, or say in the plan why it is gone." : "Tell your user.",
  ]
    .filter(Boolean)
    .join("\n");
}
