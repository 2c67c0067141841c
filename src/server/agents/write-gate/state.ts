import { z } from "zod";
import type { WriteGatePlan, WriteGateState } from "@/lib/agents/write-gate/write-gate";
import { identityField } from "@/lib/identity/projects/repository-identity";
import { branchKeyOf } from "@/lib/repositories/renames";
import type { Target } from "@/lib/repositories/target";
import { PLAN } from "@/lib/reviews/kinds/plan";
import { kindsWith } from "@/lib/reviews/kinds/traits";
import { policyRequirement } from "@/lib/reviews/requirement";
import { standingOf } from "@/lib/tasks/approval";
import { isFinished, type Task } from "@/lib/tasks/task";
import { permissionPromptsOf } from "@/server/identity/accounts/account";
import { authorize } from "@/server/identity/auth/permissions";
import { readProject } from "@/server/identity/projects/present";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { Prisma } from "@/server/platform/db/generated/client";
import { loadContents } from "@/server/platform/events/contents";
import { selectJson } from "@/server/platform/events/sql";
import { elsewhereThan } from "@/server/repositories/repositories";
import { kindIn } from "@/server/reviews/kind-sql";
import { ACTIVE_AT, idleAtOf } from "@/server/tasks/activity";

/** A session whose plan is older than this many others falls back on its worktree's latest plan. */
const RECENT_PLANS = 500;
/**
 * If the policy does not need the write gate, a single plan that did stops blocking writes this long after it was
 * turned down.
 */
const LAPSE_MS = 7 * 24 * 3_600_000;

export const writeGateInput = z.object({ identity: identityField.optional() });

type PlanTask = Pick<
  Task,
  "id" | "status" | "resumeTo" | "approval" | "archival" | "doneAt" | "createdAt" | "targetRef"
> & {
  /** Null once it is finished. */
  activeAt: string | null;
  movedToKey: string | null;
  changed: number | null;
};

/** The recent plans, and each worktree's latest. The conditions and orders must match two indexes exactly. */
function plansOf(db: Db, { projectId, userId }: AgentActor) {
  const lapsed = new Date(Date.now() - LAPSE_MS).toISOString();
  const own = Prisma.sql`"Review" WHERE "projectId" = ${projectId} AND "ownerId" = ${userId} AND ${kindIn(kindsWith("opensWriteGate"))}`;
  const latestFirst = Prisma.raw(`snapshot #>> '{versions,-1,at}' DESC`);
  const nextWorktree = (condition: string) => Prisma.sql`
    SELECT id, "worktreeKey" FROM ${own} AND "worktreeKey" ${Prisma.raw(condition)}
    ORDER BY "worktreeKey" DESC, ${latestFirst} LIMIT 1`;
  return selectJson<Omit<WriteGatePlan, "task"> & { task: PlanTask | null }>(
    db,
    Prisma.sql`
      WITH RECURSIVE latest AS (
        (${nextWorktree("IS NOT NULL")})
        UNION ALL SELECT next.* FROM latest, LATERAL (${nextWorktree('< latest."worktreeKey"')}) next
      )
      SELECT id, state, "sessionKey", "worktreeKey",
        snapshot #>> '{versions,-1,requirement,terminalMayAnswer}' = 'false'
          AND (state = 'pending' OR snapshot ->> 'updatedAt' > ${lapsed}
            OR EXISTS (SELECT FROM "Task" WHERE id = "taskId" AND state = 'approved' AND "updatedAt" > ${lapsed})) AS "needsTeam",
        snapshot ->> 'isAnswering' IS NOT NULL AND snapshot ->> 'updatedAt' > ${lapsed} AS "isAnswering",
        (SELECT json_build_object(
            'id', id, 'status', snapshot -> 'status', 'resumeTo', snapshot -> 'resumeTo', 'doneAt', snapshot -> 'doneAt',
            'approval', snapshot -> 'approval', 'archival', snapshot -> 'archival', 'createdAt', snapshot -> 'createdAt',
            'targetRef', snapshot -> 'targetRef', 'activeAt', CASE WHEN "canLieIdle" THEN ${ACTIVE_AT} END,
            'movedToKey', (SELECT "movedToKey" FROM "Footprint" WHERE id = "Task".id),
            'changed', (SELECT snapshot #> '{tally,changed}' FROM "Footprint" WHERE id = "Task".id)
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

function planTaskOf(task: PlanTask, target: Target | null, isElsewhere: boolean): WriteGatePlan["task"] {
  const { id, createdAt: since, activeAt, movedToKey, changed } = task;
  const own = target?.branch ? branchKeyOf(target.branch) : null;
  const idleAt = activeAt ? idleAtOf(activeAt) : 0;
  const cover = {
    branchKeys: isElsewhere ? [] : movedToKey ? [own, movedToKey] : [own],
    since,
    // The machine's clock may be behind.
    idleAt: idleAt > Date.now() ? idleAt : 0,
    hasBegun: Boolean(changed),
  };
  return { id, isFinished: isFinished(task), standing: standingOf(task), cover };
}

/** A plan needs the team if the policy says so now, or if its own version did when it was made. */
export async function writeGateState(
  { app: { db }, actor }: Context<AgentActor>,
  { identity }: z.infer<typeof writeGateInput>,
): Promise<WriteGateState> {
  const { projectId, userId } = actor;
  await authorize(db, actor, "read", projectId);
  const { policy, repositories = [] } = await readProject(db, projectId);
  const { requirePlan } = policy;
  const permissionPrompts = (await permissionPromptsOf(db, userId)) ?? policy.permissionPrompts;
  const allNeedTeam = !policyRequirement(policy, PLAN, userId).terminalMayAnswer;
  const rows = await plansOf(db, actor);
  const mayBlock = ({ needsTeam, state, task }: (typeof rows)[number]) =>
    needsTeam && (state !== "approved" || (task !== null && standingOf(task) === "revoked"));
  const gated = allNeedTeam || rows.some((row) => row.isAnswering || mayBlock(row));
  if (!gated) return { userId, gated, requirePlan, permissionPrompts, plans: [] };

  const read = await loadContents(
    db,
    projectId,
    rows.map(({ task }) => task?.targetRef ?? null),
  );
  const isElsewhere = elsewhereThan(repositories, identity);
  const plans = rows.map(({ task, isAnswering, ...plan }) => {
    const target = read<Target>(task?.targetRef ?? null);
    return {
      ...plan,
      ...(isAnswering && { isAnswering }),
      needsTeam: allNeedTeam || plan.needsTeam,
      ...(task && { task: planTaskOf(task, target, isElsewhere(target?.repositoryId)) }),
    };
  });
  return { userId, gated, requirePlan, permissionPrompts, plans };
}
