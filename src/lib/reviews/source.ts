import { z } from "zod";
import { identityField } from "@/lib/identity/projects/repository-identity";
import { idField, requestIdField } from "@/lib/platform/fields";
import { branchKeyOf } from "@/lib/repositories/renames";
import type { Target } from "@/lib/repositories/target";
import { sessionKeyOf, worktreeKeyOf } from "./keys";
import type { SourceKeys } from "./review";

export const MAX_FORMER_NAMES = 20;

/** Reviewers rely on these names, and a text-direction override could make one look like another. */
const place = z
  .string()
  .min(1)
  .max(4096)
  .regex(/^[^\u202D\u202E]*$/, "Rename it without the character that reverses text (U+202D or U+202E).");

/** Where a proposal comes from, as the agent's machine reports it. */
export const sourceFields = {
  sessionId: z.string().min(1).max(200).optional(),
  target: z
    .object({
      machine: place,
      repository: place,
      worktree: place,
      branch: place.nullable().default(null),
      identity: identityField.optional(),
    })
    .optional(),
};

export const proposalFields = {
  ...sourceFields,
  taskId: idField.optional(),
  requestId: requestIdField,
};

export type Source = z.infer<z.ZodObject<typeof sourceFields>>;

export const sourceKeysOf = (
  userId: string,
  { sessionId, target }: { sessionId?: string; target?: Target },
): SourceKeys => ({
  sessionKey: sessionId ? sessionKeyOf(userId, sessionId) : null,
  worktreeKey: target ? worktreeKeyOf(userId, target) : null,
  branchKey: target?.branch ? branchKeyOf(target.branch, target.repositoryId) : null,
});

/** A repository's name can change, and its id may have been learned only later. */
export const isSamePlace = (earlier?: Target | null, later?: Target | null) =>
  earlier?.machine === later?.machine &&
  earlier?.worktree === later?.worktree &&
  earlier?.branch === later?.branch &&
  (!earlier?.repositoryId || earlier.repositoryId === later?.repositoryId);
