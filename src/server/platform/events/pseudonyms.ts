import { type MemberErasure, pseudonymAt } from "@/lib/platform/events/pseudonym";
import type { Db } from "../db/client";
import type { Area } from "./area";

/** Every event names its actor, so the kernel must know where the erasure of a member is recorded. */
export const MEMBER_AREA = "Member";

export const memberStreamId = (projectId: string, userId: string) => `${projectId}.${userId}`;

export const memberErasuresIn = (db: Db, projectId: string) => db.$queryRaw<MemberErasure[]>`
  SELECT data->>'userId' AS "userId", position FROM "Event"
  WHERE "projectId" = ${projectId} AND area = ${MEMBER_AREA} AND type = 'member.erased' ORDER BY position + 0`;

/**
 * Replay does not rewrite ids inside stored content. This returns the id's pseudonym if the member was erased after
 * `at`.
 */
export async function idSince(db: Db, projectId: string, userId: string, at: string) {
  const [erasure] = await db.$queryRaw<{ position: number }[]>`
    SELECT position FROM "Event"
    WHERE "projectId" = ${projectId} AND area = ${MEMBER_AREA} AND "streamId" = ${memberStreamId(projectId, userId)}
      AND type = 'member.erased' AND at >= ${new Date(at)} ORDER BY sequence LIMIT 1`;
  return erasure ? pseudonymAt(erasure.position) : userId;
}

/** A membership keeps the real id, so that the account can be erased or can join again. */
export const takesPseudonyms = ({ name }: Pick<Area, "name">) => name !== MEMBER_AREA;
