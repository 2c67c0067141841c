import { highlight } from "@/lib/activity/search/snippet";
import { queryTerms } from "@/lib/activity/search/words";
import { projectsAllowing } from "@/server/identity/auth/permissions";
import type { Context } from "@/server/platform/context";
import { listTasks } from "@/server/tasks/list";

const SHOWN = 5;

/** The board's own search, across the caller's projects. */
export async function searchTasks(context: Context, { q, projectId }: { q: string; projectId?: string }) {
  const projectIds = await projectsAllowing(context.app.db, context.actor, "read", projectId);
  const terms = queryTerms(q);
  if (terms.length === 0) return { items: [], total: 0 };
  const lists = await Promise.all(
    projectIds.map((id) => listTasks(context, { projectId: id, search: q, limit: SHOWN })),
  );
  const latest = lists.flatMap(({ items }) => items).sort((a, b) => b.updatedAt.localeCompare(a.updatedAt));
  return {
    items: latest.slice(0, SHOWN).map((task) => ({ ...task, title: highlight(task.title, terms) })),
    total: lists.reduce((sum, { total }) => sum + total, 0),
  };
}
