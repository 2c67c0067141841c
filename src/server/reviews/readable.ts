import { KIND_NAMES, type KindName } from "@/lib/reviews/kinds/traits";
import { isPrivate } from "@/lib/reviews/readers";
import type { Actor } from "@/server/platform/actor";
import { Prisma } from "@/server/platform/db/generated/client";
import { kindIn } from "./kind-sql";

/** Partial indexes hold this condition, so a new private kind needs a migration that recreates them. */
export const IS_PRIVATE = kindIn(KIND_NAMES.filter((kind) => isPrivate({ kind })));

/** The planner has no statistics on guests. Without the kind, it would expect them everywhere and skip their index. */
export const hasGuest = (userId: string) =>
  Prisma.sql`${IS_PRIVATE} AND snapshot->'guestIds' IS NOT NULL AND snapshot->'guestIds' ? ${userId}`;

/**
 * `mayRead`, as alternative conditions on the Review table. A row meets one at most, and each has an index.
 * With `kind`, those that cannot hold for that kind are left out.
 */
export function waysToRead({ kind: caller, userId }: Actor, kind?: KindName) {
  const shared = [Prisma.sql`NOT ${IS_PRIVATE}`];
  const own = [Prisma.sql`${IS_PRIVATE} AND "ownerId" = ${userId}`];
  if (caller === "member") own.push(hasGuest(userId));
  if (!kind) return [...shared, ...own];
  return isPrivate({ kind }) ? own : shared;
}

export const readableBy = (actor: Actor) => Prisma.sql`(${Prisma.join(waysToRead(actor), " OR ")})`;
