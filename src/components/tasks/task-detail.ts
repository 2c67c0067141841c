import { addPatches, type PatchContext } from "@/components/app/data/patch";
import { withNewer } from "@/components/platform/data/rows";
import { type Outputs, queryClient, trpc } from "@/components/platform/data/trpc";

export type TaskDetail = Outputs["task"]["get"];

/** Reads today's task again. How it stood at an earlier event does not change. */
export const refreshTask = (id: string) =>
  queryClient.invalidateQueries({ queryKey: trpc.task.get.queryKey({ id }), exact: true });

addPatches({
  "task.get"(task: TaskDetail, { input, change }: PatchContext<{ position?: number }>) {
    if (input.position) return task;
    // A change carries no timeline or description. Merging its summary alone would pair old text with a new edition.
    const hasMoved = change.tasks.some(({ id, position }) => id === task.id && position > task.position);
    // Patching marks a query as fresh, so this comes after it.
    if (hasMoved) queueMicrotask(() => refreshTask(task.id));
    const reviews = change.reviews.filter(({ taskId }) => taskId === task.id);
    const isOutdated = queryClient.getQueryState(trpc.task.get.queryKey({ id: task.id }))?.isInvalidated;
    return reviews.length > 0 && !isOutdated ? { ...task, reviews: withNewer(task.reviews, reviews) } : task;
  },
});
