import { Refusal } from "@/lib/platform/refusal";
import { mayRead, PRIVATE_REVIEW, type Readership } from "@/lib/reviews/readers";
import type { Review } from "@/lib/reviews/review";
import { type Action, authorize, type Caller, notFound } from "@/server/identity/auth/permissions";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import type { Prisma } from "@/server/platform/db/generated/client";
import { ROW_FIELDS, type Row, typedRow } from "@/server/platform/events/area";
import { reviews } from "./areas";

export type ReviewRow = Row<Review>;

/** Checks no permission, so it is for the server's own work. A request uses `findReviewFor` or `readReview`. */
export async function findReview(db: Db, id: string): Promise<ReviewRow> {
  const row = await db.review.findUnique({ where: { id }, select: ROW_FIELDS });
  if (!row) throw notFound();
  return typedRow(reviews, row);
}

type Asking = Pick<Context, "app" | "actor">;

/** Refuses a review that is private to others. It checks no role, so call `write` or `authorize` after it. */
export async function findReviewFor({ app: { db }, actor }: Asking, action: Action, id: string): Promise<ReviewRow> {
  const row = await findReview(db, id);
  await requireReader(db, actor, action, row.projectId, row.snapshot);
  return row;
}

export async function readReview(context: Asking, id: string): Promise<ReviewRow> {
  const row = await findReviewFor(context, "read", id);
  await authorize(context.app.db, context.actor, "read", row.projectId);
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

/** Refuses a review that is private to others. Somebody outside the project is only told that it was not found. */
async function requireReader(db: Db, actor: Caller, action: Action, projectId: string, review: Readership) {
  if (mayRead(review, actor)) return;
  await authorize(db, actor, "read", projectId);
  throw new Refusal(action === "read" ? "not_found" : "forbidden", PRIVATE_REVIEW);
}
