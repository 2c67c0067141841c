import { z } from "zod";
import { idField, pathField } from "@/lib/platform/fields";
import { defineOperations } from "@/lib/platform/operation";

const paths = z.array(pathField).max(100);

export const updateChoices = {
  /** Whether the built-in harness is to have its optional part. Left out, that stays as it is. */
  withRoles: z.boolean().optional(),
  /** The files whose hand edits the person has agreed to lose. */
  overwrite: paths.default([]),
};

export const FIXED_OPERATIONS = defineOperations({
  "fixedHarness.propose": {
    input: z.object({ worktree: pathField, ticket: z.string().max(1024), ...updateChoices }),
    output: z.discriminatedUnion("outcome", [
      z.object({ outcome: z.literal("proposed"), reviewId: idField }),
      z.object({ outcome: z.literal("current") }),
      /** Nothing was proposed. */
      z.object({ outcome: z.literal("would_overwrite"), paths }),
    ]),
    timeoutMs: 120_000,
  },
});
