import { z } from "zod";
import { digestOf } from "../digest";
import { idField, requestIdField } from "../fields";
import type { SourceKeys } from "./review";

/** Reviewers go by these names, and an override would show one as another. */
const place = z
  .string()
  .min(1)
  .max(4096)
  .regex(/^[^\u202D\u202E]*$/, "Rename it without the character that reverses text (U+202D or U+202E).");

/** Where a proposal comes from, as the agent's machine reports it. */
export const sourceFields = {
  sessionId: z.string().min(1).max(200).optional(),
  target: z
    .object({ machine: place, repository: place, worktree: place, branch: place.nullable().default(null) })
    .optional(),
};

export const proposalFields = {
  ...sourceFields,
  taskId: idField.optional(),
  requestId: requestIdField,
};

export type Source = z.infer<z.ZodObject<typeof sourceFields>>;

// Both keys cover the member, so that nobody's agent can pose as a teammate's session or worktree.
export const sessionKeyOf = (userId: string, sessionId: string) => digestOf([userId, sessionId]);
export const worktreeKeyOf = (userId: string, { machine, worktree }: { machine: string; worktree: string }) =>
  digestOf([userId, machine, worktree]);

/** A branch is the whole team's. */
export const branchKeyOf = (branch: string) => digestOf([branch]);

export const sourceKeysOf = (userId: string, { sessionId, target }: Source): SourceKeys => ({
  sessionKey: sessionId ? sessionKeyOf(userId, sessionId) : null,
  worktreeKey: target ? worktreeKeyOf(userId, target) : null,
  branchKey: target?.branch ? branchKeyOf(target.branch) : null,
});
