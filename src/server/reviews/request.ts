// Stores, reads and removes a plan's request.
import { z } from "zod";
import { removeCredentials } from "@/lib/platform/credentials/remove";
import { type ContentRef, existing } from "@/lib/platform/events/decider";
import { textField } from "@/lib/platform/fields";
import { describeSize, LIMITS } from "@/lib/platform/limits";
import { Refusal } from "@/lib/platform/refusal";
import { gapIn, MAX_REQUEST_ENTRIES, type RequestEntry } from "@/lib/reviews/request";
import type { Review } from "@/lib/reviews/review";
import { authorizeIn } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import type { Context } from "@/server/platform/context";
import { loadContents } from "@/server/platform/events/contents";
import type { Transaction } from "@/server/platform/events/transaction";
import { reviews } from "./areas";
import { eraseUnshared, type Released } from "./erasure/unshared";
import { latestReview, type ReviewRow, readReview } from "./find";
import { ownSalt } from "./salt";

const entry = z.object({
  text: textField("The request", LIMITS.message),
  question: textField("The request", LIMITS.message).optional(),
  isCut: z.boolean().optional(),
});

const sizeOf = (entries: RequestEntry[]) =>
  Buffer.byteLength(entries.map(({ text, question = "" }) => text + question).join(""));

export const requestFields = {
  /** A prompt, or the entries since the session's last plan. With none, a new plan has the last one's request. */
  request: z
    .preprocess(
      (sent) => (typeof sent === "string" ? [{ text: sent }] : sent),
      z
        .array(entry)
        .max(MAX_REQUEST_ENTRIES)
        .refine((entries) => sizeOf(entries) <= LIMITS.message, {
          message: `The request is over the limit of ${describeSize(LIMITS.message)}.`,
          params: { tooLarge: true },
        }),
    )
    .optional() as z.ZodOptional<z.ZodType<RequestEntry[], string | RequestEntry[]>>,
  /** There is one, but it stays on the machine. */
  requestIsPrivate: z.boolean().optional(),
};

export type SentRequest = z.infer<z.ZodObject<typeof requestFields>>;

async function refsToAdd(transaction: Transaction, review: Review, { request, requestIsPrivate }: SentRequest) {
  if (requestIsPrivate) return [null];
  // The log shows the digest, which must not confirm a guess at a text that has been removed.
  if (request?.length) return [transaction.put({ entries: removeCredentials(request) }, ownSalt(transaction))];
  if (!request || review.requestParts || !review.sessionKey) return [];
  const { db, projectId } = transaction;
  const last = await latestReview(db, { projectId, kind: review.kind, sessionKey: review.sessionKey });
  return last?.requestParts?.flatMap(({ ownerId, ref }) => (ownerId === review.ownerId && ref) || []) ?? [];
}

export async function addRequest(transaction: Transaction, review: Review, sent: SentRequest) {
  for (const requestRef of await refsToAdd(transaction, review, sent))
    await transaction.execute(reviews, review.id, { type: "add_request", requestRef });
}

/** A token reads only its own member's requests. */
export async function readRequest({ app, actor }: Context, { projectId, snapshot }: ReviewRow) {
  const parts = snapshot.requestParts?.filter(({ ownerId }) => actor.kind === "member" || ownerId === actor.userId);
  if (!parts?.length) return null;
  const read = await loadContents(
    app.db,
    projectId,
    parts.map(({ ref }) => ref),
  );
  const entries = parts.flatMap(({ ownerId, ref }) =>
    (read<{ entries?: RequestEntry[] }>(ref)?.entries ?? []).map((each) => ({ ...each, ownerId })),
  );
  return { entries, gap: gapIn(parts) };
}

const refsOf = ({ requestParts = [] }: Review, userId?: string) =>
  requestParts.flatMap(({ ownerId, ref }) => ((!userId || ownerId === userId) && ref) || []);

/** Takes these texts out of every plan that shows one, along with the rest of their owner's request there. */
async function release(transaction: Transaction, refs: ContentRef[]): Promise<Released[]> {
  if (refs.length === 0) return [];
  const holders = await transaction.db.$queryRaw<{ id: string; ownerId: string }[]>`
    SELECT DISTINCT id, part->>'ownerId' AS "ownerId" FROM "Review", jsonb_array_elements(snapshot->'requestParts') part
    WHERE "projectId" = ${transaction.projectId} AND part->>'ref' = ANY(${refs})`;
  const released: Released[] = [];
  for (const { id, ownerId } of holders) {
    const held = refsOf(existing(await transaction.load(reviews, id)), ownerId);
    await transaction.execute(reviews, id, { type: "remove_request", ownerId });
    released.push(...held.map((ref): Released => [ref, "record"]));
  }
  return released;
}

export const releaseRequestOf = (transaction: Transaction, review: Review) => release(transaction, refsOf(review));

export async function releaseRequestsBy(transaction: Transaction, userId: string) {
  const where = {
    projectId: transaction.projectId,
    snapshot: { path: ["requestParts"], array_contains: [{ ownerId: userId }] },
  };
  const rows = await transaction.db.review.findMany({ where, select: { snapshot: true } });
  return release(
    transaction,
    rows.flatMap(({ snapshot }) => refsOf(snapshot as unknown as Review, userId)),
  );
}

/** Erases the caller's own request for good. A project's owner erases all of it. */
export async function removeRequest(context: Context, { id }: { id: string }) {
  const { actor } = context;
  const { projectId } = await readReview(context, id);
  await write(context, "removeRequest", projectId, async (transaction) => {
    const review = existing(await transaction.load(reviews, id));
    const isOwner = (await authorizeIn(transaction, actor, "removeRequest")) === "owner";
    if (!isOwner && ![review, ...(review.requestParts ?? [])].some(({ ownerId }) => ownerId === actor.userId))
      throw new Refusal("forbidden", "Only the person who made a request, or a project's owner, can remove it.");
    await eraseUnshared(transaction, await release(transaction, refsOf(review, isOwner ? undefined : actor.userId)));
  });
}
