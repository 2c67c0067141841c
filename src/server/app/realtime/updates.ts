import type { LiveUpdate } from "@/lib/platform/live";
import { agentSessions, handOffs } from "@/server/agents/areas";
import { presentSessions } from "@/server/agents/sessions/present";
import { members, projects } from "@/server/identity/areas";
import { presentProject } from "@/server/identity/projects/present";
import { issues } from "@/server/issues/areas";
import type { Db } from "@/server/platform/db/client";
import { erasures } from "@/server/platform/events/erase";
import { cacheErasures } from "@/server/platform/events/erased";
import type { Feed, RowsOf, Span } from "@/server/platform/events/feed";
import { comments, reviews } from "@/server/reviews/areas";
import { presentComments } from "@/server/reviews/comments/present";
import { presentReviews } from "@/server/reviews/present";
import { footprints, tasks } from "@/server/tasks/areas";
import { presentTasks } from "@/server/tasks/present";

/** Turns changed rows into what browsers are sent. */
export async function presentUpdate(db: Db, span: Span, rowsOf: RowsOf): Promise<LiveUpdate> {
  const { projectId, from, to } = span;
  // Every update passes here on every server, and before any of its content is read.
  const erased = await rowsOf(erasures);
  cacheErasures(erased);
  const projectChanged = (await rowsOf(projects)).length + (await rowsOf(members)).length > 0;
  return {
    projectId,
    from,
    to,
    reviews: await presentReviews(db, await rowsOf(reviews)),
    comments: await presentComments(db, projectId, await rowsOf(comments)),
    tasks: await presentTasks(db, projectId, await rowsOf(tasks)),
    sessions: await presentSessions(db, projectId, await rowsOf(agentSessions)),
    handOffsOf: (await rowsOf(handOffs)).map(({ id }) => id),
    outcomesOf: (await rowsOf(footprints)).map(({ id }) => id),
    issuesOf: (await rowsOf(issues)).map(({ id }) => id),
    hasErased: erased.length > 0,
    project: projectChanged ? await presentProject(db, projectId) : undefined,
  };
}

/** Wakes the requests that wait on a review, or on a project's settings, members or tokens. */
export function wakeWaiters({ changed }: Feed, { projectId, reviews, project }: LiveUpdate) {
  for (const { id } of reviews) changed.emit(id);
  if (project) changed.emit(projectId);
}
