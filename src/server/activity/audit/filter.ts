import { z } from "zod";
import { type MemberErasure, spanOfId } from "@/lib/platform/events/pseudonym";
import { idField } from "@/lib/platform/fields";
import { Prisma } from "@/server/platform/db/generated/client";
import type { AreaKey } from "@/server/platform/events/area";

const TIME_RULE = "Use a date such as 2027-01-31, or a time such as 2027-01-31T09:00:00Z.";
const time = z
  .union([z.iso.date(), z.iso.datetime({ offset: true })], TIME_RULE)
  .transform((text) => new Date(text).toISOString())
  .refine((text) => /^[12]/.test(text), TIME_RULE);

export const auditFilter = z.object({
  projectId: idField,
  userId: idField.optional(),
  by: z.enum(["member", "agent", "system"]).optional(),
  /** Whole types or their first parts, between commas: "review.decided,member". */
  type: z
    .string()
    .regex(/^[\w.,]{1,200}$/, "Use types such as review.decided or member, between commas.")
    .optional(),
  /** The id of a review, a task, a member or a token. */
  about: idField.optional(),
  since: time.optional(),
  /** Exclusive. */
  until: time.optional(),
});
export type AuditFilter = z.infer<typeof auditFilter>;

const isAbout = (areas: AreaKey[], id: string) => Prisma.sql`(
  area = ANY(${areas.map(({ name }) => name)}) AND "streamId" = ${id}
  OR data ?| '{reviewId,userId,tokenId,taskId}'
    AND array_remove(ARRAY[data->>'reviewId', data->>'userId', data->>'tokenId', data->>'taskId'], NULL) @> ARRAY[${id}::text]
)`;

/** What an erased member did is found under their pseudonym, and never under their own id. */
function during(id: string, erasures: MemberErasure[], conditionOn: (userId: string) => Prisma.Sql) {
  const { userId, after, upTo } = spanOfId(id, erasures);
  const bounds = [after && Prisma.sql`position > ${after}`, upTo && Prisma.sql`position <= ${upTo}`];
  return Prisma.join([conditionOn(userId), ...bounds.filter(Boolean)], " AND ");
}

/** The expressions must match the indexes exactly. */
export function conditionOf(
  { projectId, userId, by, type, about, since, until }: AuditFilter,
  erasures: MemberErasure[],
  areas: AreaKey[],
): Prisma.Sql {
  const types = type?.split(",").map((each) => Prisma.sql`starts_with(type || '.', ${`${each}.`})`);
  const conditions = [
    Prisma.sql`"projectId" = ${projectId}`,
    userId && during(userId, erasures, (id) => Prisma.sql`actor->>'userId' = ${id}`),
    by && Prisma.sql`actor->>'kind' = ${by}`,
    types && Prisma.sql`(${Prisma.join(types, " OR ")})`,
    about && during(about, erasures, (id) => isAbout(areas, id)),
    since && Prisma.sql`at >= ${new Date(since)}`,
    until && Prisma.sql`at < ${new Date(until)}`,
  ];
  return Prisma.join(conditions.filter(Boolean), " AND ");
}
