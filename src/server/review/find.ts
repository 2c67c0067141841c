import { Refusal } from "@/lib/refusal";
import type { Review } from "@/lib/review/review";
import type { Context } from "../app";
import { authorize, notFound } from "../auth/permissions";
import type { Db } from "../db/client";
import type { Prisma } from "../db/generated/client";
import { ROW_FIELDS, type Row, reviews, typedRow } from "../events/areas";

export type ReviewRow = Row<Review>;

/** Checks no permission: follow it with `write`, or use `readReview`. */
export async function findReview(db: Db, id: string): Promise<ReviewRow> {
  const row = await db.review.findUnique({ where: { id }, select: ROW_FIELDS });
  if (!row) throw notFound();
  return typedRow(reviews, row);
}

export async function readReview({ app: { db }, actor }: Context, id: string): Promise<ReviewRow> {
  const row = await findReview(db, id);
  await authorize(db, actor, "read", row.projectId);
  return row;
}

/** The last one opened, of those that match. */
export async function latestReview(
  db: Db,
  where: Prisma.ReviewWhereInput & { projectId: string },
): Promise<Review | null> {
  const row = await db.review.findFirst({ where, orderBy: { sortKey: "desc" }, select: ROW_FIELDS });
  return row && typedRow(reviews, row).snapshot;
}

export function versionOf(review: Review, number: number) {
  const version = review.versions[number - 1];
  if (!version) throw new Refusal("not_found", `This review has no version ${number}.`);
  return version;
}
