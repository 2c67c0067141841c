import { mayShowTitle, type Subject } from "@/lib/activity/notifications/words";
import { redactCredentials } from "@/lib/platform/credentials/scan";
import type { Version } from "@/lib/reviews/review";
import { namesIn, projectNameOf } from "@/server/identity/projects/present";
import type { Db } from "@/server/platform/db/client";
import { loadContent } from "@/server/platform/events/contents";
import type { ReviewRow } from "@/server/reviews/find";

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
