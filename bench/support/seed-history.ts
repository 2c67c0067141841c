// A project's past, at a steady pace: ten times the tasks is ten times as long, with as much going on now.

import { currentVersion } from "@/lib/reviews/review";
import { sourceKeysOf } from "@/lib/reviews/source";
import { indexBatch } from "@/server/activity/search/indexer";
import { agentSessions } from "@/server/agents/areas";
import { sessionIdOf } from "@/server/agents/sessions/sync-with-reviews";
import { REGISTRY } from "@/server/app/registry";
import type { Transaction } from "@/server/platform/events/transaction";
import { newId } from "@/server/platform/ids";
import { reviews } from "@/server/reviews/areas";
import { assessVersion } from "@/server/reviews/assess";
import { appendComment } from "@/server/reviews/comments/add";
import { tasks } from "@/server/tasks/areas";
import { syncTasksWithReviews } from "@/server/tasks/sync-with-reviews";
import type { TestServer } from "../../e2e/support/server";
import type { Team } from "../../e2e/support/team";
import { listOf, planOf, words } from "./inputs";
import { inBatches, onDatabaseOf, titleOf } from "./seed";

const TASK_EVERY_MS = 3_600_000;
/** The latest plans still wait, in sessions that are still there. */
const WAITING = 30;
const WORKTREES = 20;
const PLANS = listOf(50, () => planOf(words(4), 500));
const REMARKS = listOf(50, () => words(8));

export const targetOf = (number: number) => ({
  machine: "desk",
  repository: "shop",
  worktree: `/shop/${number % WORKTREES}`,
  branch: `item-${number}`,
});

/** A session, a task, a plan in two versions and two comments. The plan holds one word of its own. Gives what ends it. */
async function addWork(transaction: Transaction, { owner, agent }: Team, assessment, number: number, age: number) {
  const at = new Date(Date.now() - age * TASK_EVERY_MS).toISOString();
  Object.assign(transaction, { at, actor: { kind: "agent", userId: owner.id, tokenId: agent.id } });
  const target = targetOf(number);
  const keys = sourceKeysOf(owner.id, { sessionId: `session-${number}`, target });
  const [taskId, id, sessionId] = [newId(), newId(), sessionIdOf(transaction.projectId, keys.sessionKey)];
  const titleRef = transaction.put(titleOf(number));
  const opening = { titleRef, titledByPlan: true, descriptionRef: null, risk: "low", assigneeId: null } as const;
  await transaction.open(tasks, taskId, { type: "create", ...opening });
  const report = { type: "report", detailsRef: transaction.put({ role: null, target }), taskId, at } as const;
  await transaction.open(agentSessions, sessionId, { ...report, report: "prompted" });

  const version = (draft: number) => ({
    ...{ type: "propose", kind: "plan", taskId, titleRef, targetRef: transaction.put(target), ...keys, ...assessment },
    contentRef: transaction.put(`${PLANS[(number + draft) % PLANS.length]}\nOnly${number}word\n`),
  });
  await transaction.open(reviews, id, version(1));
  const { digest } = currentVersion(await transaction.execute(reviews, id, version(2)));
  Object.assign(transaction, { actor: { kind: "member", userId: owner.id } });
  for (const version of [1, 2]) {
    const body = `${REMARKS[(number + version) % REMARKS.length]} ${number}`;
    await appendComment(transaction, "plan", { reviewId: id, version, replyTo: null, decision: null, body }, id);
  }
  if (age <= WAITING) return null;
  await transaction.execute(reviews, id, {
    type: "decide",
    digest,
    decision: "approved",
    role: "owner",
    answersRef: null,
  });
  return async () => {
    Object.assign(transaction, { at });
    await transaction.execute(tasks, taskId, { type: "archive", reason: "merged" });
    await transaction.execute(agentSessions, sessionId, { ...report, report: "ended" });
  };
}

export const seedHistory = (server: TestServer, team: Team, count: number) =>
  onDatabaseOf(server, async (database) => {
    await inBatches(database, team, count, async (transaction, numbers) => {
      const assessed = { kind: "plan", content: PLANS[0], taskId: null, ownerId: team.owner.id } as const;
      const assessment = await assessVersion(transaction, assessed);
      const endings = [];
      for (const number of numbers) endings.push(await addWork(transaction, team, assessment, number, count - number));
      await syncTasksWithReviews(transaction);
      for (const end of endings) await end?.();
    });
    while (await indexBatch({ db: database, registry: REGISTRY }, team.projectId));
  });
