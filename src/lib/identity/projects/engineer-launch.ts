import { z } from "zod";

export const EFFORTS = ["low", "medium", "high", "xhigh", "max"] as const;

/** All that a server may choose of how `claude` is started. Null is Claude Code's own default. */
export const launchSchema = z.object({
  model: z
    .string()
    .regex(/^[a-z][\w.:/@[\]-]{0,199}$/i, "Use an alias such as sonnet or opus, or a model's full id.")
    .nullable(),
  effort: z.enum(EFFORTS).nullable(),
});
export type Launch = z.infer<typeof launchSchema>;
