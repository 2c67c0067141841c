import type { Role } from "@/lib/identity/projects/roles";
import type { Draft } from "@/lib/issues/draft";
import type { Issue } from "@/lib/issues/issue";
import { existing } from "@/lib/platform/events/decider";
import { ERASED } from "@/lib/platform/events/erasure";
import { Refusal } from "@/lib/platform/refusal";
import type { Review, Version } from "@/lib/reviews/review";
import { type Action, authorize, notFound } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { loadContent } from "@/server/platform/events/contents";
import type { Transaction } from "@/server/platform/events/transaction";
import { reviews } from "@/server/reviews/areas";
import { issues } from "./areas";

/** A draft's two streams, which share its id. */
export interface Found {
  projectId: string;
  review: Review;
  issue: Issue;
}

/** Checks no permission. */
export async function findDraft(db: Db, id: string): Promise<Found> {
  const [found] = await db.$queryRaw<Found[]>`
    SELECT i."projectId", r.snapshot AS review, i.snapshot AS issue FROM "Issue" i JOIN "Review" r USING (id) WHERE id = ${id}`;
  if (!found) throw notFound();
  return found;
}

export async function readDraft({ app: { db }, actor }: Context, action: Action, id: string): Promise<Found> {
  const found = await findDraft(db, id);
  await authorize(db, actor, action, found.projectId);
  return found;
}

export const loadDraft = async (transaction: Transaction, id: string): Promise<Found> => ({
  projectId: transaction.projectId,
  review: existing(await transaction.load(reviews, id)),
  issue: existing(await transaction.load(issues, id)),
});

/** `write`, on the draft as it is under the lock. */
export async function changeDraft<Result>(
  context: Context,
  action: Action,
  id: string,
  work: (transaction: Transaction, found: Found, role: Role) => Promise<Result>,
) {
  const { projectId } = await findDraft(context.app.db, id);
  return write(context, action, projectId, async (transaction, role) =>
    work(transaction, await loadDraft(transaction, id), role),
  );
}

/** Null if the version has been erased. */
export async function textOf(db: Db, projectId: string, { contentRef }: Version): Promise<Draft | null> {
  const draft = await loadContent<Draft | typeof ERASED>(db, projectId, contentRef);
  return draft === ERASED ? null : draft;
}

export async function requireText(db: Db, projectId: string, version: Version): Promise<Draft> {
  const draft = await textOf(db, projectId, version);
  if (!draft) throw new Refusal("conflict", "This version has been erased. Write a new draft.");
  return draft;
}
