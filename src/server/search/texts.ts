import type { Comment } from "@/lib/comment/comment";
import type { Question } from "@/lib/review/kinds/kind";
import type { Db } from "../db/client";
import { loadContents } from "../events/contents";
import type { ReviewRow } from "../review/find";
import { openVersion } from "../review/versions";

const linesOf = ({ question, options }: Question) => [
  question,
  ...options.map(({ label, description = "" }) => `${label} ${description}`),
];

export async function textOfReview(db: Db, row: ReviewRow, number: number): Promise<string> {
  const { markdown, questions } = await openVersion(db, row, number);
  return [markdown, ...questions.flatMap(linesOf)].join("\n");
}

export async function textOfComment(db: Db, projectId: string, { bodyRef, suggestionRef }: Comment): Promise<string> {
  const read = await loadContents(db, projectId, [bodyRef, suggestionRef]);
  return [read(bodyRef), read(suggestionRef) ?? ""].join("\n");
}
