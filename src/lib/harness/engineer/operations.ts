import { z } from "zod";
import { launchSchema } from "@/lib/identity/projects/engineer-launch";
import { idField, pathField } from "@/lib/platform/fields";
import { defineOperations } from "@/lib/platform/operation";
import { CONTROLS } from "./engineer";

const request = z.object({
  checkoutId: idField,
  worktree: z.object({ id: idField, path: pathField, revision: z.int(), harnessRevision: z.int() }),
  launch: launchSchema,
  /** Whether the person who asks is the one whose checkout this is. */
  isHost: z.boolean(),
});
export type EngineerRequest = z.infer<typeof request>;

export const ENGINEER_OPERATIONS = defineOperations({
  "engineer.control": {
    input: request.extend({ control: z.enum(CONTROLS) }),
    /** Whether it runs now. */
    output: z.boolean(),
    timeoutMs: 90_000,
  },
  "engineer.send": {
    input: request.extend({ text: z.string().max(500_000), isBootstrap: z.boolean() }),
    output: z.null(),
    timeoutMs: 90_000,
  },
});
