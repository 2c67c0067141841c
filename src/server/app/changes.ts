import type { Change } from "@/lib/platform/live";
import { presentSessions } from "@/server/agents/sessions/present";
import { presentProject } from "@/server/identity/projects/present";
import type { Db } from "@/server/platform/db/client";
import {
  type Area,
  agentSessions,
  comments,
  erasures,
  footprints,
  handOffs,
  issues,
  members,
  projects,
  type Row,
  reviews,
  tasks,
} from "@/server/platform/events/areas";
import { noteErasures } from "@/server/platform/events/erased";
import { table } from "@/server/platform/events/sql";
import { presentComments } from "@/server/reviews/comments/present";
import { presentReviews } from "@/server/reviews/present";
import { presentTasks } from "@/server/tasks/present";

type Span = Pick<Change, "projectId" | "from" | "to">;
export type RowsOf = (area: Area) => Row[] | Promise<Row[]>;

/** Turns changed rows into what browsers are sent. */
export async function presentChange(db: Db, span: Span, rowsOf: RowsOf): Promise<Change> {
  const { projectId, from, to } = span;
  // Every change passes here on every server, and before any of its content is read.
  const erased = await rowsOf(erasures);
  noteErasures(erased);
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

/** Rows may be newer than `to`. That is harmless: each carries its own position, and is sent again. */
export const readChange = (db: Db, span: Span) =>
  presentChange(
    db,
    span,
    (area) => db.$queryRaw<Row[]>`
      SELECT id, "projectId", position, snapshot FROM ${table(area.name)}
      WHERE "projectId" = ${span.projectId} AND position > ${span.from}`,
  );
