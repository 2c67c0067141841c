import { KIND_NAMES } from "@/lib/review/kinds/labels";
import { isPrivate } from "@/lib/review/readers";
import type { Actor } from "../auth/actor";
import { Prisma } from "../db/generated/client";

const privateKinds = KIND_NAMES.filter((kind) => isPrivate({ kind })).map((kind) => `'${kind}'`);

/** Written out, not a parameter, because it must match the partial indexes. A new private kind needs them made anew. */
export const IS_PRIVATE = Prisma.raw(`kind IN (${privateKinds.join(", ")})`);

/** `mayRead`, as conditions on the Review table. A row meets one at most, and each has an index. */
export const waysToRead = ({ kind, userId }: Actor) => [
  Prisma.sql`NOT ${IS_PRIVATE}`,
  Prisma.sql`${IS_PRIVATE} AND "ownerId" = ${userId}`,
  ...(kind === "member" ? [Prisma.sql`snapshot->'guestIds' IS NOT NULL AND snapshot->'guestIds' ? ${userId}`] : []),
];

export const readableBy = (actor: Actor) => Prisma.sql`(${Prisma.join(waysToRead(actor), " OR ")})`;
