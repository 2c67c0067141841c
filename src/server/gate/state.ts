import type { GatePlan, GateState } from "@/lib/gate/gate";
import { policyRequirement } from "@/lib/project/policy";
import type { Context } from "../app";
import type { AgentActor } from "../auth/actor";
import { authorize } from "../auth/permissions";
import type { Db } from "../db/client";
import { readProject } from "../project/present";

/** A session whose plan is older than this many others falls back on its worktree's latest plan. */
const RECENT_PLANS = 500;
/** Where the policy needs no gate, one plan that did need it stops holding this long after it was turned down. */
const LAPSE_MS = 7 * 24 * 3_600_000;

function plansOf(db: Db, { projectId, userId }: AgentActor) {
  const lapsed = new Date(Date.now() - LAPSE_MS).toISOString();
  return db.$queryRaw<GatePlan[]>`
    SELECT id, state, "sessionKey", "worktreeKey", "needsTeam" FROM (
      SELECT id, state, "sessionKey", "worktreeKey",
        version -> 'requirement' ->> 'terminalMayAnswer' = 'false'
          AND (state = 'pending' OR snapshot ->> 'updatedAt' > ${lapsed}) AS "needsTeam",
        row_number() OVER (ORDER BY version ->> 'at' DESC) AS age,
        row_number() OVER (PARTITION BY "worktreeKey" ORDER BY version ->> 'at' DESC) AS "ageInWorktree"
      FROM "Review", LATERAL (SELECT snapshot -> 'versions' -> -1 AS version) latest
      WHERE "projectId" = ${projectId} AND "ownerId" = ${userId} AND kind = 'plan'
        AND ("sessionKey" IS NOT NULL OR "worktreeKey" IS NOT NULL)
    ) plans WHERE age <= ${RECENT_PLANS} OR "ageInWorktree" = 1 ORDER BY age`;
}

/** A plan needs the team if the policy says so now, or if its own version did when it was made. */
export async function gateState({ app: { db }, actor }: Context<AgentActor>): Promise<GateState> {
  const { projectId, userId } = actor;
  await authorize(db, actor, "read", projectId);
  const { policy } = await readProject(db, projectId);
  const { requirePlan, permissionPrompts } = policy;
  const allNeedTeam = !policyRequirement(policy, "plan", userId).terminalMayAnswer;
  const plans = (await plansOf(db, actor)).map((plan) => ({ ...plan, needsTeam: allNeedTeam || plan.needsTeam }));
  const gated = allNeedTeam || plans.some(({ needsTeam, state }) => needsTeam && state !== "approved");
  return { userId, gated, requirePlan, permissionPrompts, plans: gated ? plans : [] };
}
