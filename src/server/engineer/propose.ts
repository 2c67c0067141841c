import type { z } from "zod";
import { Refusal } from "@/lib/refusal";
import type { Context } from "../app";
import type { AgentActor } from "../auth/actor";
import { findChangeSet } from "../changes/find";
import { proposeChanges, type proposeInput } from "../changes/propose";
import { type draftInput, draftIssue } from "../issue/draft";
import { requireHostingAgent } from "./host";

/** The server, not the connector, says who asked, so nobody can approve their own request as somebody else's. */
async function forAskers<Result>(context: Context<AgentActor>, propose: (askerIds: string[]) => Promise<Result>) {
  const { projectId, askerIds } = await requireHostingAgent(context);
  const result = await propose(askerIds);
  await context.app.db.engineer.update({ where: { projectId }, data: { hasProposed: true } });
  return result;
}

export async function proposeAsEngineer(context: Context<AgentActor>, input: z.infer<typeof proposeInput>) {
  const { target } = input.revises ? (await findChangeSet(context, "work", input.revises.id)).workplace : input;
  if (target?.worktree !== input.target?.worktree || target?.machine !== input.target?.machine)
    throw new Refusal(
      "conflict",
      "That change set is for another worktree. A person can send it to you from its page.",
    );
  return forAskers(context, (askerIds) => proposeChanges(context, input, askerIds));
}

export const draftAsEngineer = (context: Context<AgentActor>, input: z.infer<typeof draftInput>) =>
  forAskers(context, (coAuthorIds) => draftIssue(context, { ...input, origin: "engineer" }, { coAuthorIds }));
