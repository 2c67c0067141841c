import { lapseOf } from "@/lib/tasks/lapse";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import type { TaskHooks } from "@/server/reviews/registry";
import { tasks } from "./areas";
import { taskMeantBy } from "./attached";
import { taskForPlan } from "./for-plan";

export const taskHooks: TaskHooks = {
  find: (transaction, taskId) => transaction.load(tasks, taskId),
  taskFor: taskForPlan,
  meantBy: taskMeantBy,
  // A delivered approval stays on record when its task is sent back or given up.
  async lapseSinceDelivery(db, review) {
    if (review.state !== "approved" || !review.delivery || !review.taskId) return null;
    const row = await db.task.findUnique({ where: { id: review.taskId }, select: ROW_FIELDS });
    return row && lapseOf({ ...review, delivery: null }, typedRow(tasks, row).snapshot);
  },
};
