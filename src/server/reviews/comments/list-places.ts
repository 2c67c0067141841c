import { z } from "zod";
import { idField } from "@/lib/platform/fields";
import { anchorAt, expand } from "@/lib/platform/markdown/anchor";
import { quoteOfLine } from "@/lib/reviews/comments/line-quote";
import type { Context } from "@/server/platform/context";
import { readReview, versionOf } from "../find";
import { fileLineField } from "./add";
import { placeComments } from "./places";
import { commentsOn } from "./present";
import { openDocument, openText } from "./texts";

const MAX_DRAFTS = 100;
const OUTDATED = { line: null, span: null };
const number = z.int().positive();

export const placesInput = z.object({
  id: idField,
  number,
  /** Threads that are not posted yet: on a span of a version's compact text, or on a line of a file. */
  drafts: z
    .array(
      z.object({
        id: idField,
        version: number,
        start: z.int().min(0),
        end: z.int().min(0),
        file: fileLineField.optional(),
      }),
    )
    .max(MAX_DRAFTS)
    .default([]),
});

/** For the page: the places, in the version that it shows, of the passages that were chosen in other versions. */
export async function listPlaces(context: Context, { id, number, drafts }: z.infer<typeof placesInput>) {
  const { app } = context;
  const row = await readReview(context, id);
  versionOf(row.snapshot, number);
  const comments = (await commentsOn(app.db, row)).filter(({ version }) => version !== number);
  const unposted = [];
  for (const { id: draftId, version, file, ...span } of drafts) {
    const { rendered } = (await openDocument(app, row, version)).mapOf();
    const line = file && (await openText(app, row, version, file))?.source.split("\n")[file.line - 1];
    const anchor = file
      ? { quote: quoteOfLine(line ?? ""), prefix: "", suffix: "", start: 0, file }
      : anchorAt(rendered, expand(rendered, span));
    // The cache key is the span itself, so that a caller's id cannot collide with another entry.
    unposted.push({ draftId, id: JSON.stringify([version, span, file]), version, anchor });
  }
  const places = await placeComments(app, row, [...comments, ...unposted], number);
  const names = new Map(unposted.map((draft) => [draft.draftId, draft.id]));
  for (const comment of comments) if (comment.anchor) names.set(comment.id, comment.id);
  return Object.fromEntries([...names].map(([name, key]) => [name, places.get(key) ?? OUTDATED]));
}
