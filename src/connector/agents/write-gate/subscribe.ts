import type { Link } from "@/connector/repositories/link";
import { branchKeyOf } from "@/lib/repositories/renames";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { currentVersion } from "@/lib/reviews/review";
import { standingOf } from "@/lib/tasks/approval";
import { isFinished, type TaskSummary } from "@/lib/tasks/task";
import type { WriteGateCache } from "./cache";

/** Refreshes the cache on each connection, and after each change that can affect it. */
export function subscribeToWriteGate(cache: WriteGateCache, link: Link) {
  link.on("projects", () => cache.refresh());
  link.on("account", () => cache.refresh());
  link.on("change", ({ project, reviews, tasks, outcomesOf }) => {
    const { state } = cache;
    const plans = reviews.filter(({ kind, ownerId }) => KIND_TRAITS[kind].opensWriteGate && ownerId === state?.userId);
    const matters = plans.some(
      (plan) => state?.gated || plan.isAnswering || !currentVersion(plan).requirement.terminalMayAnswer,
    );
    const known = new Map(state?.plans.map(({ task }) => [task?.id, task]));
    const affects = (changed: TaskSummary) => {
      const task = known.get(changed.id);
      // While the write gate is off no plans are cached, but a revoked approval can turn it on.
      if (!task) return !state?.gated && changed.planState === "approved" && standingOf(changed) === "revoked";
      const branch = changed.target?.branch;
      const isRenamed = branch && task.cover?.branchKeys[0] !== branchKeyOf(branch);
      return isRenamed || task.isFinished !== isFinished(changed) || task.standing !== standingOf(changed);
    };
    if (project || matters || tasks.some(affects) || outcomesOf.some((id) => known.has(id))) void cache.refresh();
  });
}
