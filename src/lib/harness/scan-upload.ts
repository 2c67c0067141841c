import { z } from "zod";
import { idField, pathField } from "@/lib/platform/fields";
import { defineOperations } from "@/lib/platform/operation";
import { fileSchema, summarySchema } from "./report";

const scanDelta = z.object({
  files: z.array(fileSchema),
  removed: z.array(pathField),
  summary: summarySchema.optional(),
});
export type ScanDelta = z.infer<typeof scanDelta>;

/** What has changed since revision `from`, with those of its texts that the server lacks. */
export const scanUploadSchema = scanDelta.extend({
  worktreeId: idField,
  from: z.int().min(0),
  texts: z.array(z.string().refine((text) => !text.includes("\0"), "A text cannot hold NUL.")),
  failure: pathField.optional(),
});
export type ScanUpload = z.infer<typeof scanUploadSchema>;

export const SCAN_OPERATIONS = defineOperations({
  "harness.rescan": { input: z.object({}), output: z.null(), timeoutMs: 60_000 },
});
