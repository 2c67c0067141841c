import type { MemberErasure } from "@/lib/events/pseudonym";
import type { Db } from "../db/client";
import { type Area, members } from "./areas";

export const memberErasuresIn = (db: Db, projectId: string) => db.$queryRaw<MemberErasure[]>`
  SELECT data->>'userId' AS "userId", position FROM "Event"
  WHERE "projectId" = ${projectId} AND area = ${members.name} AND type = 'member.erased' ORDER BY position + 0`;

/** A membership keeps the real id, by which the account can be erased or can join again. */
export const takesPseudonyms = ({ name }: Pick<Area, "name">) => name !== members.name;
