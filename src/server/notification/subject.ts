import { redactCredentials } from "@/lib/credentials/scan";
import { mayShowTitle, type Subject } from "@/lib/notification/words";
import type { Version } from "@/lib/review/review";
import type { Db } from "../db/client";
import { loadContent } from "../events/contents";
import { namesIn, projectNameOf } from "../project/present";
import type { ReviewRow } from "../review/find";

/** The only place where a notification gets any of a review's text. */
export async function subjectOf(
  db: Db,
  { projectId, snapshot: review }: ReviewRow,
  { titleRef }: Version,
  reader: { showTitles: boolean },
): Promise<Subject> {
  return {
    review,
    project: await projectNameOf(db, projectId),
    title: mayShowTitle(review, reader) ? redactCredentials(await loadContent(db, projectId, titleRef)) : null,
    nameOf: await namesIn(db, projectId),
  };
}
