import { andList } from "@/lib/platform/text/english";
import { hasArrived, stageOf } from "@/lib/reviews/asks/ask";
import { describeQuestion, questionsMessage } from "@/lib/reviews/asks/words";
import { threadsForAgent, unresolvedIn } from "@/lib/reviews/delivery";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { currentVersion } from "@/lib/reviews/review";
import { namesIn } from "@/server/identity/projects/present";
import type { Db } from "@/server/platform/db/client";
import { commentsOn } from "../comments/present";
import type { ReviewRow } from "../find";

/** In characters. Questions beyond this wait for the agent's next turn. */
const MAX_AT_ONCE = 20_000;

/** The questions that a pending review's agent has yet to receive, in words for it. */
export async function dueQuestions(db: Db, row: Pick<ReviewRow, "id" | "projectId" | "snapshot">) {
  const review = row.snapshot;
  const due = new Set(
    review.asks?.filter((ask) => !ask.byMessage && !hasArrived(stageOf(review, ask))).map(({ id }) => id),
  );
  if (due.size === 0 || review.state !== "pending") return undefined;
  const nameOf = await namesIn(db, row.projectId);
  const all = threadsForAgent(review.kind, await commentsOn(db, row)).flatMap((thread) =>
    unresolvedIn(thread)
      .filter(({ id }) => due.has(id))
      .map((question) => ({ ...question, text: describeQuestion(question, thread, nameOf) })),
  );
  let size = 0;
  const batch = all.filter(({ text }, index) => {
    size += text.length;
    return index === 0 || size <= MAX_AT_ONCE;
  });
  if (batch.length === 0) return undefined;

  const what = KIND_TRAITS[review.kind].name.toLowerCase();
  const { editorId } = currentVersion(review);
  const edited = editorId
    ? [`${nameOf(editorId)} has edited it. Submitting your own text again, unchanged, keeps that edit.`]
    : [];
  const askers = andList.format(new Set(batch.map(({ authorId }) => nameOf(authorId))));
  return {
    ids: batch.map(({ id }) => id),
    message: [
      questionsMessage(
        what,
        batch.map(({ text }) => text),
      ),
      ...edited,
    ].join(" "),
    notice: `${askers} asked this agent about its ${what}. The project can read its answer.`,
  };
}
