import { z } from "zod";
import { commitField, textDigestField } from "@/lib/platform/fields";
import { defineOperations } from "@/lib/platform/operation";

/** What a plan was written against. `record` names the copy of the plan that its own machine has kept. */
export const baseSchema = z.object({ commit: commitField, record: textDigestField });
export type Base = z.infer<typeof baseSchema>;

/** A file is sent compressed, in parts that each fit in one answer. */
export const PART_BYTES = 64 * 1024;
/** Of paths of the greatest length, this many fit in one answer. */
export const PATHS_AT_ONCE = 50;

export const planPathField = z.string().min(1).max(1024);

const found = z.object({
  /** "link" is a symbolic link or a submodule, or lies in one. "unnamed" is not in the text that the machine submitted. */
  state: z.enum([
    ...(["file", "folder", "new", "ambiguous", "unnamed"] as const),
    ...(["credential", "ignored", "link", "binary", "oversized"] as const),
  ]),
  /** From the top of the repository, where that is known. */
  path: planPathField,
});
export type Found = z.infer<typeof found>;

export const PLAN_OPERATIONS = defineOperations({
  "plan.paths": {
    input: z.object({ record: textDigestField, paths: z.array(planPathField).max(PATHS_AT_ONCE) }),
    output: z.array(found),
    timeoutMs: 10_000,
  },
  "plan.file": {
    input: z.object({ record: textDigestField, path: planPathField, part: z.int().min(0) }),
    /** `content` is one part of the masked text, deflated and in Base64. */
    output: found.extend({ content: z.string().optional(), parts: z.int().max(16).optional() }),
    timeoutMs: 10_000,
  },
});
