import { z } from "zod";
import { idField } from "@/lib/fields";
import { sortKeyOf } from "@/lib/review/filter";
import { KIND_NAMES } from "@/lib/review/kinds/labels";
import { REVIEW_STATES } from "@/lib/review/review";
import type { Context } from "../app";
import { projectsAllowing } from "../auth/permissions";
import type { Prisma } from "../db/generated/client";
import { ROW_FIELDS } from "../events/areas";
import { presentReviews } from "./present";

const PAGE = 50;

export const listInput = z.object({
  projectId: idField.optional(),
  state: z.enum(REVIEW_STATES).optional(),
  kind: z.enum(KIND_NAMES).optional(),
  ownerId: idField.optional(),
  waitingForMe: z.boolean().optional(),
  cursor: z
    .string()
    .regex(/^[\w:.-]{1,128}$/, "This is not a cursor.")
    .nullish(),
});

/** `waitsFor`, asked of the read table. */
async function waitingFor({ app, actor }: Context, projectId?: string): Promise<Prisma.ReviewWhereInput> {
  return {
    projectId: { in: await projectsAllowing(app.db, actor, "review", projectId) },
    state: "pending",
    OR: [{ onlyIds: { isEmpty: true } }, { onlyIds: { has: actor.userId } }],
    NOT: { exceptIds: { has: actor.userId } },
  };
}

export async function listReviews(
  context: Context,
  { projectId, waitingForMe, cursor, ...fields }: z.infer<typeof listInput>,
) {
  const { app, actor } = context;
  const scope = waitingForMe
    ? await waitingFor(context, projectId)
    : { projectId: { in: await projectsAllowing(app.db, actor, "read", projectId) } };
  const after = cursor ? { sortKey: waitingForMe ? { gt: cursor } : { lt: cursor } } : {};
  const rows = await app.db.review.findMany({
    where: { AND: [scope, fields, after] },
    orderBy: { sortKey: waitingForMe ? "asc" : "desc" },
    take: PAGE + 1,
    select: ROW_FIELDS,
  });
  const items = await presentReviews(app.db, rows.slice(0, PAGE));
  const last = items.at(-1);
  return { items, nextCursor: last && rows.length > PAGE ? sortKeyOf(last) : null };
}

/** The whole inbox, as little as a browser needs to keep its count right while changes arrive. */
export async function listWaitingIds(context: Context) {
  const rows = await context.app.db.review.findMany({ where: await waitingFor(context), select: { id: true } });
  return rows.map(({ id }) => id);
}
