import type { GatePlan, GateState } from "@/lib/gate/gate";
import { policyRequirement } from "@/lib/project/policy";
import { isFinished, type TaskInfo } from "@/lib/task/task";
import type { Context } from "../app";
import type { AgentActor } from "../auth/actor";
import { authorize } from "../auth/permissions";
import type { Db } from "../db/client";
import { Prisma } from "../db/generated/client";
import { selectJson } from "../events/sql";
import { readProject } from "../project/present";

/** A session whose plan is older than this many others falls back on its worktree's latest plan. */
const RECENT_PLANS = 500;
/** Where the policy needs no gate, one plan that did need it stops holding this long after it was turned down. */
const LAPSE_MS = 7 * 24 * 3_600_000;

/** The recent plans, and each worktree's latest. Two indexes hold these very conditions and orders. */
function plansOf(db: Db, { projectId, userId }: AgentActor) {
  const lapsed = new Date(Date.now() - LAPSE_MS).toISOString();
  const own = Prisma.sql`"Review" WHERE "projectId" = ${projectId} AND "ownerId" = ${userId} AND kind = 'plan'`;
  const latestFirst = Prisma.raw(`snapshot #>> '{versions,-1,at}' DESC`);
  const nextWorktree = (condition: string) => Prisma.sql`
    SELECT id, "worktreeKey" FROM ${own} AND "worktreeKey" ${Prisma.raw(condition)}
    ORDER BY "worktreeKey" DESC, ${latestFirst} LIMIT 1`;
  return selectJson<Omit<GatePlan, "task"> & { task: Pick<TaskInfo, "id" | "status" | "archival" | "doneAt"> | null }>(
    db,
    Prisma.sql`
      WITH RECURSIVE latest AS (
        (${nextWorktree("IS NOT NULL")})
        UNION ALL SELECT next.* FROM latest, LATERAL (${nextWorktree('< latest."worktreeKey"')}) next
      )
      SELECT id, state, "sessionKey", "worktreeKey",
        snapshot #>> '{versions,-1,requirement,terminalMayAnswer}' = 'false'
          AND (state = 'pending' OR snapshot ->> 'updatedAt' > ${lapsed}) AS "needsTeam",
        (SELECT json_build_object(
            'id', id, 'status', snapshot -> 'status', 'archival', snapshot -> 'archival', 'doneAt', snapshot -> 'doneAt'
          )
          FROM "Task" WHERE id = "taskId" AND state = 'approved') AS task
      FROM "Review" WHERE id = ANY(ARRAY(
        SELECT id FROM latest UNION (
          SELECT id FROM ${own} AND ("sessionKey" IS NOT NULL OR "worktreeKey" IS NOT NULL)
          ORDER BY ${latestFirst} LIMIT ${RECENT_PLANS}
        )
      )) ORDER BY ${latestFirst}`,
  );
}

/** A plan needs the team if the policy says so now, or if its own version did when it was made. */
export async function gateState({ app: { db }, actor }: Context<AgentActor>): Promise<GateState> {
  const { projectId, userId } = actor;
  await authorize(db, actor, "read", projectId);
  const { policy } = await readProject(db, projectId);
  const { requirePlan, permissionPrompts } = policy;
  const allNeedTeam = !policyRequirement(policy, "plan", userId).terminalMayAnswer;
  const plans = (await plansOf(db, actor)).map(({ task, ...plan }) => ({
    ...plan,
    needsTeam: allNeedTeam || plan.needsTeam,
    ...(task && { task: { id: task.id, isFinished: isFinished(task) } }),
  }));
  const gated = allNeedTeam || plans.some(({ needsTeam, state }) => needsTeam && state !== "approved");
  return { userId, gated, requirePlan, permissionPrompts, plans: gated ? plans : [] };
}
