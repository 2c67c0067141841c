import type { Comment } from "@/lib/reviews/comments/comment";
import type { Question } from "@/lib/reviews/kinds/kind";
import type { Db } from "@/server/platform/db/client";
import { loadContents } from "@/server/platform/events/contents";
import type { Store } from "@/server/platform/events/registry";
import type { ReviewRow } from "@/server/reviews/find";
import { openVersion } from "@/server/reviews/versions";

const linesOf = ({ question, options }: Question) => [
  question,
  ...options.map(({ label, description = "" }) => `${label} ${description}`),
];

export async function textOfReview(store: Store, row: ReviewRow, number: number): Promise<string> {
  const { markdown, questions } = await openVersion(store, row, number);
  return [markdown, ...questions.flatMap(linesOf)].join("\n");
}

export async function textOfComment(db: Db, projectId: string, { bodyRef, suggestionRef }: Comment): Promise<string> {
  const read = await loadContents(db, projectId, [bodyRef, suggestionRef]);
  return [read(bodyRef), read(suggestionRef) ?? ""].join("\n");
}
