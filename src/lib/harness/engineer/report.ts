// What a connector says of its Harness Engineer.
import { z } from "zod";
import { idField } from "@/lib/platform/fields";

export const MAX_REPLY_LENGTH = 64_000;
export const MAX_SUBJECT_LENGTH = 500;
export const MAX_REPORTED = 100;

const stateSchema = z.object({
  status: z.enum(["ready", "working", "stopped"]),
  /** Why it is stopped, if nobody stopped it. */
  fault: z.enum(["missing", "signed_out", "exited"]).nullable(),
  /** It runs on an API key, so teammates may write to it. */
  isShared: z.boolean(),
  /** While the source is copied for a bootstrap. */
  progress: z.object({ done: z.int(), total: z.int() }).nullable(),
  /** The harness that it last started or resumed with. `roleDigest` is of the project's file for its role. */
  loaded: z.object({ worktreeId: idField, revision: z.int(), roleDigest: z.string().max(64).nullable() }).nullable(),
});
export type EngineerState = z.infer<typeof stateSchema>;

const subject = z.string().max(MAX_SUBJECT_LENGTH);
const id = z.uuid();

export const entrySchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("reply"), id, text: z.string().max(MAX_REPLY_LENGTH) }),
  z.object({ kind: z.literal("note"), id, text: subject }),
  z.object({
    kind: z.literal("tool"),
    id,
    tool: subject,
    /** A path, a pattern or a title. What a file holds is never reported. */
    text: subject,
    outcome: z.enum(["running", "done", "failed"]),
    reviewId: idField.optional(),
    failure: subject.optional(),
  }),
]);
export type Entry = z.infer<typeof entrySchema>;

export const reportSchema = z.object({
  checkoutId: idField,
  state: stateSchema,
  /** Whole entries. One with a known id replaces the earlier. */
  entries: z.array(entrySchema).max(MAX_REPORTED),
});
