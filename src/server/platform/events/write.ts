import type { Role } from "@/lib/identity/projects/roles";
import type { EventActor } from "@/lib/platform/events/decider";
import { followReviewsInSessions } from "@/server/agents/sessions/follow";
import { eventActorOf } from "@/server/identity/auth/actor";
import { type Action, authorizeIn } from "@/server/identity/auth/permissions";
import { followMembers } from "@/server/reviews/former-members";
import { followReviews } from "@/server/tasks/follow";
import { withdrawLapsedApprovals } from "@/server/tasks/lapse";
import type { App, Context } from "../context";
import { remember } from "./contents";
import { createOnce } from "./idempotency";
import { lockHead, Transaction } from "./transaction";

/** Runs `work` under the project's lock and commits what it decided. Subscribers and effects hear only after the commit. */
export async function transact<Result>(
  app: App,
  projectId: string,
  actor: EventActor,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  const { result, commit } = await app.db.$transaction(async (db) => {
    const transaction = new Transaction(db, projectId, actor, await lockHead(db, projectId), app.secret);
    const result = await work(transaction);
    await followMembers(transaction);
    await withdrawLapsedApprovals(transaction);
    await followReviews(transaction);
    await followReviewsInSessions(transaction);
    return { result, commit: await transaction.flush(app.effects.jobsFor) };
  });
  if (commit) {
    remember(projectId, commit.contents);
    await app.feed.publish(commit);
    app.effects.expect(commit.jobs);
  }
  return result;
}

/** `transact` for a caller who is allowed the action. */
export const write = <Result>(
  context: Context,
  action: Action,
  projectId: string,
  work: (transaction: Transaction, role: Role) => Promise<Result>,
) =>
  transact(context.app, projectId, eventActorOf(context.actor), async (transaction) => {
    const role = await authorizeIn(transaction, context.actor, action);
    return createOnce(context, transaction.db, () => work(transaction, role));
  });
