import { z } from "zod";
import { pathsOf } from "@/lib/harness/change-sets/actions";
import { requireUnapplied } from "@/lib/harness/change-sets/application";
import { CHANGE_SET, type ChangeSet } from "@/lib/harness/change-sets/change-set";
import { changesFor } from "@/lib/harness/change-sets/edits";
import { draftFields, wordingFields } from "@/lib/harness/change-sets/proposal";
import { digestOf } from "@/lib/platform/digest";
import { existing } from "@/lib/platform/events/decider";
import { digestField, idField, pathField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import { currentVersion, isFinished, type Review } from "@/lib/reviews/review";
import { proposalFields, sourceKeysOf } from "@/lib/reviews/source";
import { authorize, requireOwnCheckout } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import type { Context } from "@/server/platform/context";
import type { Transaction } from "@/server/platform/events/transaction";
import { reviews } from "@/server/reviews/areas";
import { assessVersion } from "@/server/reviews/assess";
import { latestReview } from "@/server/reviews/find";
import { addProposal, type Proposal, receiptOf, requireTask } from "@/server/reviews/propose";
import { compose } from "./compose";
import { type Destination, destinationFor, worktreeIdOf } from "./destination";
import { findChangeSet, openChangeSet } from "./find";
import { scannedAt } from "./scanned";

export const proposeInput = z.object({
  ...proposalFields,
  ...wordingFields,
  ...draftFields,
  /** The path of the target's main worktree. */
  root: pathField.optional(),
  origin: z.enum(["agent", "engineer", "bootstrap", "installer"]).default("agent"),
  /** The change set of which this is the next version. With `digest`, only if that is still its latest. */
  revises: z.object({ id: idField, digest: digestField.optional() }).optional(),
});
type Input = z.infer<typeof proposeInput>;

/** Adds a version that the agent did not submit, so a waiting agent keeps waiting. */
export async function addEdit(
  transaction: Transaction,
  review: Review,
  digest: string,
  content: ChangeSet,
  { target }: Destination,
) {
  const { id, kind, taskId, ownerId } = review;
  const assessment = await assessVersion(transaction, { kind, content, target, taskId, ownerId });
  const refs = { contentRef: transaction.put(content), titleRef: transaction.put(content.title) };
  return transaction.execute(reviews, id, { type: "edit", digest, reopens: true, ...refs, ...assessment });
}

/** The caller's unfinished change set for the same files: from the same task or session, or else with the same title. */
async function continuedBy(transaction: Transaction, proposal: Proposal & { content: ChangeSet }) {
  const { db, projectId, actor } = transaction;
  const { content, taskId } = proposal;
  const { sessionKey, worktreeKey } = sourceKeysOf(actor.userId, proposal);
  const own = taskId ? { taskId } : sessionKey && { sessionKey };
  const review = await latestReview(db, { projectId, kind: CHANGE_SET, worktreeKey, ...own });
  if (!review || isFinished(review) || currentVersion(review).erased || review.application?.state === "started")
    return null;
  const { content: earlier } = await openChangeSet(db, { projectId, snapshot: review });
  if (review.state === "approved" && digestOf(earlier) !== digestOf(content)) return null;
  const paths = new Set(pathsOf(earlier.changes));
  const isAlike = (own || earlier.title === content.title) && pathsOf(content.changes).some((path) => paths.has(path));
  return isAlike ? review : null;
}

async function revise(
  transaction: Transaction,
  proposal: Proposal & { content: ChangeSet },
  revised: NonNullable<Input["revises"]>,
  destination: Destination,
  eventId?: string,
) {
  const review = existing(await transaction.load(reviews, revised.id));
  const { digest, number, authorIds } = currentVersion(review);
  requireUnapplied(review);
  if (isFinished(review)) throw new Refusal("conflict", "This change set has ended. Propose a new one.");
  if (revised.digest && revised.digest !== digest)
    throw new Refusal("conflict", `This change set has a newer version. Read version ${number} first.`);
  if (transaction.actor.kind === "member") return addEdit(transaction, review, digest, proposal.content, destination);
  const coAuthorIds = [...authorIds, ...(proposal.coAuthorIds ?? [])];
  return addProposal(transaction, { ...proposal, coAuthorIds }, review, eventId);
}

/** `askedByIds` are the people at whose request an agent proposes. They are authors too. */
export async function proposeChangeSet(context: Context, input: Input, askedByIds: string[] = []) {
  const { app, actor } = context;
  const { files, bases, revises, requestId, taskId, sessionId, title, summary, riskNotes } = input;
  const revised = revises && (await findChangeSet(context, "work", revises.id));
  const destination = revised?.destination ?? (await destinationFor(context, input));
  const { projectId, target } = destination;
  await authorize(app.db, actor, "work", projectId);
  if (actor.kind === "agent") requireOwnCheckout(actor, { userId: destination.hostId });
  // Bases that were read in another worktree do not apply to this one.
  const isElsewhere = input.worktreeId
    ? input.worktreeId !== worktreeIdOf(destination) || Boolean(input.target)
    : input.target && (input.target.worktree !== target.worktree || input.target.machine !== target.machine);
  // The Engineer is never shown a personal file, whoever asks it.
  const askerIds = ["engineer", "bootstrap"].includes(input.origin) ? [] : [actor.userId, ...askedByIds];
  const scanned = await scannedAt(app, destination, { bases: isElsewhere ? [] : bases, askerIds });
  const origin =
    actor.kind === "agent" ? input.origin : revised?.content.origin === "installer" ? "installer" : "person";
  const changes = changesFor(files, scanned.lookup);
  const revertOf = revised?.content.revertOf ?? null;
  const content = await compose(app, destination, scanned, { title, summary, riskNotes, origin, revertOf, changes });
  // A separate session key, so that the change set is not withdrawn when the agent's session ends.
  const source = { target, sessionId: sessionId && `changes:${sessionId}` };
  const proposal = { kind: CHANGE_SET, content, taskId, coAuthorIds: askedByIds, ...source };
  const eventId = requestId && digestOf([actor.userId, "changes", requestId]);
  const review = await write(context, "work", projectId, async (transaction) => {
    const earlier = eventId && (await transaction.stateAfter(reviews, eventId));
    if (earlier) return earlier;
    await requireTask(transaction, taskId);
    if (revises) return revise(transaction, proposal, revises, destination, eventId);
    const continued = actor.kind === "agent" ? await continuedBy(transaction, proposal) : null;
    return continued?.state === "approved" ? continued : addProposal(transaction, proposal, continued, eventId);
  });
  return receiptOf(context, review);
}
