import { z } from "zod";
import { removeCredentials } from "@/lib/platform/credentials/remove";
import { digestOf } from "@/lib/platform/digest";
import type { ContentRef } from "@/lib/platform/events/decider";
import { Refusal } from "@/lib/platform/refusal";
import type { Target } from "@/lib/repositories/target";
import type { Base } from "@/lib/reviews/code/operations";
import { KIND_NAMES, KIND_TRAITS, type KindName } from "@/lib/reviews/kinds/traits";
import { awaitsAgent, currentVersion, type Review, submittedVersion } from "@/lib/reviews/review";
import { isSamePlace, proposalFields, type Source, sourceKeysOf } from "@/lib/reviews/source";
import type { TaskMention } from "@/lib/reviews/task-mentions";
import { write } from "@/server/identity/auth/write";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import type { Transaction } from "@/server/platform/events/transaction";
import { newId } from "@/server/platform/ids";
import { identifyTarget } from "@/server/repositories/identify";
import { reviews } from "./areas";
import { assessVersion } from "./assess";
import { reviewToContinue } from "./continuation";
import { describeLackingEdits, editsLackingIn } from "./lacking-edits";
import { addRequest, type SentRequest } from "./request";
import { refsOf, saltFor } from "./salt";

export interface Proposal extends Source, SentRequest {
  kind: KindName;
  content: unknown;
  taskId?: string;
  /** The tasks that the prompt behind it names. */
  taskMentions?: TaskMention[];
  /** Authors besides the caller. */
  coAuthorIds?: string[];
  base?: Base;
  /** The agent goes on with its own text, so that is a new version even if it has sent it before. */
  replacesEdit?: boolean;
}

export const reviewUrl = (origin: string, id: string) => `${origin}/reviews/${id}`;

/** The same text from the same place keeps its target, so that learning more about the repository makes no new version. */
async function targetFor(
  transaction: Transaction,
  { target }: Proposal,
  sentRef: ContentRef,
  continued: Review | null,
) {
  const identified = target && (await identifyTarget(transaction, target));
  if (!continued || !identified) return identified;
  const { contentRef, targetRef } = currentVersion(continued);
  const isSameText = [contentRef, submittedVersion(continued).contentRef].includes(sentRef);
  const earlier = isSameText && awaitsAgent(continued) && (await transaction.readOne<Target>(targetRef));
  return earlier && isSamePlace(earlier, identified) ? earlier : identified;
}

/** Makes the proposal the next version of `continued`, or else a new review. The caller has removed its credentials. */
export async function addProposal(
  transaction: Transaction,
  proposal: Proposal,
  continued: Review | null,
  eventId?: string,
) {
  const { kind, content } = proposal;
  const refs = refsOf(transaction, kind, content);
  const contentRef = refs.find((ref) => continued && ref === currentVersion(continued).contentRef) ?? refs[0];
  const target = await targetFor(transaction, proposal, contentRef, continued);
  const { userId } = transaction.actor;
  const { kinds, taskHooks } = transaction.registry;
  const titleRef = transaction.put(kinds[kind].title(content), saltFor(transaction, kind));
  const taskId = KIND_TRAITS[kind].opensTask
    ? await taskHooks.taskFor(transaction, { ...proposal, target, titleRef, contentRef }, continued)
    : (continued?.taskId ?? proposal.taskId ?? null);
  const command = {
    type: "propose" as const,
    kind,
    taskId,
    coAuthorIds: proposal.coAuthorIds,
    base: proposal.base,
    replacesEdit: proposal.replacesEdit,
    titleRef,
    contentRef,
    targetRef: target ? transaction.put(target) : null,
    ...(await assessVersion(transaction, { kind, content, target, taskId, ownerId: userId })),
    lacksEdits: continued?.taskId === taskId ? await editsLackingIn(transaction, continued, content) : [],
    ...sourceKeysOf(userId, { ...proposal, target }),
  };
  // A review never moves to another task, so a proposal for a new task is a new review.
  return continued?.taskId === taskId
    ? transaction.execute(reviews, continued.id, command, eventId)
    : transaction.open(reviews, newId(), command, eventId);
}

export async function requireTask(transaction: Transaction, taskId?: string) {
  if (taskId && !(await transaction.registry.taskHooks.find(transaction, taskId))) {
    throw new Refusal("not_found", "This project has no task with that id. Leave it out to start a new task.");
  }
}

async function acceptOnce(transaction: Transaction, proposal: Proposal, eventId?: string): Promise<Review> {
  const earlier = eventId && (await transaction.stateAfter(reviews, eventId));
  if (earlier) {
    const sent = [submittedVersion(earlier), currentVersion(earlier)].map(({ contentRef }) => contentRef);
    if (refsOf(transaction, proposal.kind, proposal.content).some((ref) => sent.includes(ref))) return earlier;
    throw new Refusal("conflict", "This requestId was used for a different text. Use a new one for each submission.");
  }
  await requireTask(transaction, proposal.taskId);
  const placed = { ...proposal, taskId: await transaction.registry.taskHooks.meantBy(transaction, proposal) };
  const continued = await reviewToContinue(transaction, placed);
  const review = await addProposal(transaction, placed, continued, eventId);
  // What was said after a text was written did not lead to it, and so stays private.
  const isSameText =
    review.id === continued?.id && submittedVersion(review).contentRef === submittedVersion(continued).contentRef;
  if (!isSameText || !review.requestParts) await addRequest(transaction, review, proposal);
  return review;
}

export async function propose(
  context: Context<AgentActor>,
  { requestId, ...sent }: Proposal & z.infer<z.ZodObject<typeof proposalFields>>,
) {
  const { projectId, tokenId } = context.actor;
  const proposal = { ...sent, content: removeCredentials(sent.content) };
  const eventId = requestId && digestOf([tokenId, requestId]);
  const review = await write(context, "propose", projectId, (transaction) =>
    acceptOnce(transaction, proposal, eventId),
  );
  return { ...receiptOf(context, review), warning: await describeLackingEdits(context.app.db, projectId, review) };
}

export const proposalInput = z.object({ ...proposalFields, kind: z.enum(KIND_NAMES), content: z.unknown() });

export function proposeAnyKind(context: Context<AgentActor>, input: z.infer<typeof proposalInput>) {
  const schema = context.app.registry.kinds[input.kind].content;
  if (!schema) throw new Refusal("invalid", `A review of the kind ${input.kind} cannot be proposed in this way.`);
  return propose(context, { ...input, ...z.object({ content: schema }).parse(input) });
}

export function receiptOf(context: Context, review: Review) {
  const { id, taskId, state } = review;
  const { digest, number: version, requirement, risk } = currentVersion(review);
  return {
    id,
    taskId,
    digest,
    state,
    version,
    risk,
    url: reviewUrl(context.origin, id),
    terminalMayAnswer: requirement.terminalMayAnswer,
  };
}
