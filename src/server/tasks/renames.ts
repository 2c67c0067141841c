import { branchKeyOf, type Rename, renamedTo } from "@/lib/repositories/renames";
import type { Target } from "@/lib/repositories/target";
import type { BranchDiff } from "@/lib/tasks/footprint/footprint";
import type { Task } from "@/lib/tasks/task";
import type { Transaction } from "@/server/platform/events/transaction";
import { footprints, tasks } from "./areas";

/** Applies branch renames to the task's own branch, and to the one that its work moved to. */
export async function applyRenames(transaction: Transaction, { id, targetRef, createdAt }: Task, renames: Rename[]) {
  const target = await transaction.readOne<Target>(targetRef);
  const branch = target?.branch && renamedTo(renames, branchKeyOf(target.branch), createdAt);
  if (branch) {
    const renamed = { targetRef: transaction.put({ ...target, branch }), branchKey: branchKeyOf(branch) };
    await transaction.execute(tasks, id, { type: "renameBranch", ...renamed });
  }
  const footprint = await transaction.load(footprints, id);
  const movedTo = footprint?.movedToKey && renamedTo(renames, footprint.movedToKey, createdAt);
  if (!movedTo) return;
  const changes = await transaction.readOne<BranchDiff>(footprint.changesRef);
  const changesRef = transaction.put({ ...changes, branch: movedTo });
  await transaction.execute(footprints, id, {
    ...footprint,
    changesRef,
    movedToKey: branchKeyOf(movedTo),
    isRename: true,
  });
}
