import type { z } from "zod";
import { existing } from "@/lib/platform/events/decider";
import { Refusal } from "@/lib/platform/refusal";
import { requireCurrent } from "@/lib/reviews/decide";
import { write } from "@/server/identity/auth/write";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { reviews } from "@/server/reviews/areas";
import { findChangeSet } from "../change-sets/find";
import { proposeChangeSet, type proposeInput } from "../change-sets/propose";
import { requireHostingAgent } from "./host";

/**
 * The server, not the connector, records who asked, so that nobody can approve their own request as if it were somebody
 * else's.
 */
export async function proposeForRequesters<Result>(
  context: Context<AgentActor>,
  propose: (askerIds: string[]) => Promise<Result>,
) {
  const { projectId, askerIds } = await requireHostingAgent(context);
  const result = await propose(askerIds);
  await context.app.db.engineer.update({ where: { projectId }, data: { hasProposed: true } });
  return result;
}

export async function proposeAsEngineer(context: Context<AgentActor>, input: z.infer<typeof proposeInput>) {
  const { target } = input.revises ? (await findChangeSet(context, "work", input.revises.id)).destination : input;
  if (target?.worktree !== input.target?.worktree || target?.machine !== input.target?.machine)
    throw new Refusal(
      "conflict",
      "That change set is for another worktree. A person can send it to you from its page.",
    );
  return proposeForRequesters(context, (askerIds) => proposeChangeSet(context, input, askerIds));
}

/** The Engineer can discard only its own proposal, and not once a person has approved or revised it. */
export async function discardAsEngineer(context: Context<AgentActor>, { id }: { id: string }) {
  const { content, version } = await findChangeSet(context, "work", id);
  const { projectId } = await requireHostingAgent(context);
  return write(context, "work", projectId, async (transaction) => {
    const review = existing(await transaction.load(reviews, id));
    requireCurrent(review, version.digest);
    const isOwn = review.ownerId === context.actor.userId && ["engineer", "bootstrap"].includes(content.origin);
    if (!isOwn || review.state === "approved")
      throw new Refusal("conflict", "Only a person can discard this change set.");
    const { state } = await transaction.execute(reviews, id, { type: "withdraw", reason: "discarded" });
    return { state };
  });
}
