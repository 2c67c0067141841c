import { CHANGE_SET, type ChangeSet } from "@/lib/harness/change-sets/change-set";
import { ERASED } from "@/lib/platform/events/erasure";
import { Refusal } from "@/lib/platform/refusal";
import type { Target } from "@/lib/repositories/target";
import { currentVersion } from "@/lib/reviews/review";
import { type Action, authorize } from "@/server/identity/auth/permissions";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { loadContents } from "@/server/platform/events/contents";
import { findReviewFor, type ReviewRow, versionOf } from "@/server/reviews/find";
import type { Destination } from "./destination";

export function requireChangeSet({ kind }: { kind: string }) {
  if (kind !== CHANGE_SET) throw new Refusal("invalid", "This review is not a change set.");
}

/** One version of a change set, by default the latest. */
export async function openChangeSet(db: Db, row: Pick<ReviewRow, "projectId" | "snapshot">, number?: number) {
  const { projectId, snapshot: review } = row;
  requireChangeSet(review);
  const version = number ? versionOf(review, number) : currentVersion(review);
  const read = await loadContents(db, projectId, [version.contentRef, version.targetRef]);
  const content = read<ChangeSet>(version.contentRef);
  if ((content as unknown) === ERASED) throw new Refusal("not_found", "This version has been erased.");
  const destination: Destination = {
    projectId,
    checkoutId: content.checkoutId,
    hostId: content.hostId,
    target: read<Target>(version.targetRef) as Target,
  };
  return { review, version, content, destination };
}

export type Opened = Awaited<ReturnType<typeof openChangeSet>>;

export async function findChangeSet(context: Context, action: Action, id: string, number?: number) {
  const {
    app: { db },
    actor,
  } = context;
  const row = await findReviewFor(context, action, id);
  await authorize(db, actor, action, row.projectId);
  return openChangeSet(db, row, number);
}
