import { type GivenAnswers, joinAnswers } from "@/lib/reviews/answers";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { mayRead } from "@/lib/reviews/readers";
import { authorize } from "@/server/identity/auth/permissions";
import { namesIn, projectNameOf } from "@/server/identity/projects/present";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import { loadContent } from "@/server/platform/events/contents";
import type { Store } from "@/server/platform/events/registry";
import { reviews } from "@/server/reviews/areas";
import { commentsWithLines } from "@/server/reviews/comments/places";
import type { ReviewRow } from "@/server/reviews/find";
import { presentReview } from "@/server/reviews/present";
import { reviewUrl } from "@/server/reviews/propose";
import { readRequest } from "@/server/reviews/request";
import { openVersion } from "@/server/reviews/versions";

const BATCH_SIZE = 200;

type PersonOf = (id: string) => { id: string; name: string };

async function* oldestFirst(db: Db, projectId: string) {
  for (let after: string | undefined = ""; after !== undefined; ) {
    const where: { projectId: string; sortKey: { gt: string } } = { projectId, sortKey: { gt: after } };
    const select = { ...ROW_FIELDS, sortKey: true };
    const rows = await db.review.findMany({ where, select, orderBy: { sortKey: "asc" }, take: BATCH_SIZE });
    yield* rows.map((row) => typedRow(reviews, row));
    after = rows.at(-1)?.sortKey;
  }
}

async function versionsOf(store: Store, row: ReviewRow, personOf: PersonOf) {
  const versions = [];
  for (const { number, digest, at, authorIds, risk, votes, erased = false } of row.snapshot.versions) {
    const { markdown, questions } = await openVersion(store, row, number);
    const decisions = votes.map(({ userId, decision, at }) => ({ by: personOf(userId), decision, at }));
    versions.push({
      number,
      digest,
      at,
      authors: authorIds.map(personOf),
      risk,
      erased,
      markdown,
      questions,
      decisions,
    });
  }
  return versions;
}

async function commentsOf(context: Context, row: ReviewRow, personOf: PersonOf) {
  return (await commentsWithLines(context, row)).map((comment) => {
    const { id, replyTo, version, at, authorId, byAgent, decision, anchor, suggestion, body, resolvedById } = comment;
    const text = { quote: anchor?.quote ?? null, line: comment.line, suggestion, body };
    return { id, replyTo, version, at, by: personOf(authorId), byAgent, decision, ...text, resolved: !!resolvedById };
  });
}

async function exportOf(context: Context, row: ReviewRow, personOf: PersonOf) {
  const { db } = context.app;
  const { id, kind, title, state, taskId, ownerId, target, openedAt, withdrawal, delivered } = await presentReview(
    db,
    row,
  );
  const { answersRef } = row.snapshot;
  const request = await readRequest(context, row);
  return {
    ...{ id, url: reviewUrl(context.origin, id), kind, title, state, withdrawal, delivered },
    ...{ taskId, proposedBy: personOf(ownerId), target, openedAt },
    request: request?.entries.map(({ ownerId, ...entry }) => ({ ...entry, by: personOf(ownerId) })) ?? [],
    versions: await versionsOf(context.app, row, personOf),
    answers: answersRef ? joinAnswers(await loadContent<GivenAnswers>(db, row.projectId, answersRef)) : null,
    comments: await commentsOf(context, row, personOf),
  };
}

export type ExportedReview = Awaited<ReturnType<typeof exportOf>>;

/** Reads one review at a time, and holds no transaction open while the caller downloads. */
export async function readExport(context: Context, projectId: string) {
  const { db } = context.app;
  await authorize(db, context.actor, "read", projectId);
  const nameOf = await namesIn(db, projectId);
  async function* exported() {
    for await (const row of oldestFirst(db, projectId)) {
      if (!KIND_TRAITS[row.snapshot.kind].privateUntilChecked && mayRead(row.snapshot, context.actor))
        yield exportOf(context, row, (id) => ({ id, name: nameOf(id) }));
    }
  }
  const name = await projectNameOf(db, projectId);
  return { project: { id: projectId, name }, exportedAt: new Date().toISOString(), reviews: exported() };
}

export type Export = Awaited<ReturnType<typeof readExport>>;
