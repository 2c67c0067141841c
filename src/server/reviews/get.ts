import { type GivenAnswers, joinAnswers } from "@/lib/reviews/answers";
import type { Context } from "@/server/platform/context";
import { loadContent } from "@/server/platform/events/contents";
import { commentsWithLines } from "./comments/places";
import { readReview, versionOf } from "./find";
import { presentReview } from "./present";
import { readRequest } from "./request";
import { waiterOn } from "./waiters";

export async function getReview(context: Context, { id }: { id: string }) {
  const { db } = context.app;
  const row = await readReview(context, id);
  const { answersRef } = row.snapshot;
  const givenAnswers = answersRef ? await loadContent<GivenAnswers>(db, row.projectId, answersRef) : null;
  const seen = await db.seenVersion.findUnique({
    where: { reviewId_userId: { reviewId: id, userId: context.actor.userId } },
  });
  return {
    ...(await presentReview(db, row)),
    comments: await commentsWithLines(context, row),
    request: await readRequest(context, row),
    waiter: await waiterOn(db, id),
    answers: givenAnswers && joinAnswers(givenAnswers),
    /** The same, with several choices kept apart. */
    givenAnswers,
    /** The last version that this person has looked at, on any device. */
    seenVersion: seen?.number ?? null,
  };
}

export async function markSeen(context: Context, input: { id: string; number: number }) {
  const { number } = versionOf((await readReview(context, input.id)).snapshot, input.number);
  await context.app.db.$executeRaw`
    INSERT INTO "SeenVersion" ("reviewId", "userId", number) VALUES (${input.id}, ${context.actor.userId}, ${number})
    ON CONFLICT ("reviewId", "userId") DO UPDATE SET number = greatest("SeenVersion".number, excluded.number)`;
}
