import { z } from "zod";
import { idField, lineField, textField } from "@/lib/platform/fields";
import { describeSize, LIMITS } from "@/lib/platform/limits";
import { byteLength } from "@/lib/platform/text/byte-length";
import { MAX_FILES } from "./change-set";

const path = z.string().min(1).max(1024);
export const fileText = textField("A harness file", LIMITS.document).refine(
  (text) => !text.includes("\0") && text.isWellFormed(),
  "A harness file must be UTF-8 text.",
);

export const editSchema = z.object({
  path: path.describe("From the top of the repository, with forward slashes."),
  content: fileText.nullish().describe("The whole new text. null deletes the file. Leave it out to keep the text."),
  replace: z
    .array(z.object({ old: z.string().min(1), new: fileText }))
    .max(100)
    .optional()
    .describe("Instead of content: passages to replace. Each old text must occur exactly once."),
  from: path.optional().describe("The file's present path, to rename it."),
  executable: z.boolean().optional(),
});
export type Edit = z.infer<typeof editSchema>;

export const sizeOf = (texts: (string | null | undefined)[]) =>
  texts.reduce((sum, text) => sum + byteLength(text ?? ""), 0);

export const editsField = z
  .array(editSchema)
  .refine((edits) => edits.length > 0, "A change set needs at least one file.")
  .refine((edits) => edits.length <= MAX_FILES, {
    message: `A change set is over the limit of ${MAX_FILES} files.`,
    params: { tooLarge: true },
  })
  .refine((edits) => sizeOf(edits.map(({ content }) => content)) <= LIMITS.changeSet, {
    message: `A change set is over the limit of ${describeSize(LIMITS.changeSet)}.`,
    params: { tooLarge: true },
  });

/** What the proposer found at a path. With no `file` there is nothing. */
const foundSchema = z.object({
  path,
  real: path,
  file: z.object({ text: fileText, executable: z.boolean() }).nullable(),
});
export type Found = z.infer<typeof foundSchema>;

export const draftFields = {
  files: editsField,
  /** The files that the edits start from. For any other path, the worktree's last scan counts. */
  bases: z
    .array(foundSchema)
    .max(2 * MAX_FILES)
    .default([]),
  worktreeId: idField.optional(),
};

export const wordingFields = {
  title: lineField(200),
  summary: textField("The summary", LIMITS.comment).default(""),
  riskNotes: textField("The risk notes", LIMITS.comment).default(""),
};
