import { z } from "zod";
import { idField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import { branchKeyOf } from "@/lib/repositories/renames";
import type { Target } from "@/lib/repositories/target";
import { sourceFields } from "@/lib/reviews/source";
import { compareWithPlan } from "@/lib/tasks/footprint/compare";
import { type BranchDiff, branchField, changedFilesField } from "@/lib/tasks/footprint/footprint";
import { isClosed } from "@/lib/tasks/task";
import { write } from "@/server/identity/auth/write";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import { loadContent } from "@/server/platform/events/contents";
import { identifyTarget, loadRepositories } from "@/server/repositories/identify";
import { elsewhereThan } from "@/server/repositories/repositories";
import { isIdle } from "../activity";
import { footprints } from "../areas";
import { loadOwnTask, readTask } from "../find";
import { approvedPlanOf } from "./approved-plan";

export const footprintInput = z.object({
  taskId: idField,
  branch: branchField.nullable(),
  files: changedFilesField,
  target: sourceFields.target,
});

export async function reportFootprint(
  context: Context<AgentActor>,
  { taskId, target, ...diff }: z.infer<typeof footprintInput>,
) {
  await write(context, "work", context.actor.projectId, async (transaction) => {
    const task = await loadOwnTask(context, transaction, taskId);
    const plan = !isClosed(task) && (await approvedPlanOf(transaction.db, task));
    if (!plan) throw new Refusal("conflict", "This task is closed, or has no approved plan to compare with.");
    const planned = await transaction.readOne<Target>(plan.version.targetRef);
    const repositoryId = target && (await identifyTarget(transaction, target)).repositoryId;
    const known = await transaction.load(footprints, taskId);
    const isElsewhere = elsewhereThan(await loadRepositories(transaction), target?.identity);
    if (isElsewhere(planned?.repositoryId ?? known?.repositoryId)) {
      throw new Refusal(
        "conflict",
        "This task's plan is for another repository. Work in this one needs a plan of its own.",
      );
    }
    const branchKey = diff.branch === null ? null : branchKeyOf(diff.branch);
    const plannedKey = task.renamedToKey ?? (planned?.branch ? branchKeyOf(planned.branch) : null);
    const movedToKey = branchKey === plannedKey ? null : branchKey;
    if (movedToKey && known?.tally.changed && !known.movedToKey && (await isIdle(transaction.db, taskId))) {
      throw new Refusal(
        "conflict",
        "This task's work was done on another branch over a day ago. Work on this one needs a plan of its own.",
      );
    }
    // A new plan made on the branch that the work moved to is still for that branch.
    const stays = known?.movedToKey && known.movedToKey === branchKey;
    const changesRef = transaction.put(diff satisfies BranchDiff);
    const tally = {
      plan: { id: plan.review.id, version: plan.version.number },
      changed: diff.files.length,
      unplanned: compareWithPlan(plan.paths, diff.files).files.filter(({ plannedAs }) => !plannedAs).length,
    };
    await transaction.execute(footprints, taskId, {
      changesRef,
      tally,
      repositoryId,
      movedToKey: stays ? branchKey : movedToKey,
    });
  });
}

/** The files that the approved plan named, beside those that really changed. */
export async function getFootprint(context: Context, { taskId }: { taskId: string }) {
  const { db } = context.app;
  const { projectId, snapshot: task } = await readTask(context, taskId);
  const plan = await approvedPlanOf(db, task);
  const row = plan && (await db.footprint.findUnique({ where: { id: taskId }, select: ROW_FIELDS }));
  const footprint = row && typedRow(footprints, row).snapshot;
  const diff = footprint && (await loadContent<BranchDiff>(db, projectId, footprint.changesRef));
  return {
    plan: plan && { id: plan.review.id, version: plan.version.number },
    reportedAt: footprint?.at ?? null,
    branch: diff?.branch ?? null,
    ...compareWithPlan(plan?.paths ?? [], diff?.files ?? []),
  };
}
