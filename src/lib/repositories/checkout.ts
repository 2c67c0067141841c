import { z } from "zod";
import { fileSchema, summarySchema } from "@/lib/harness/report";
import { identityField } from "@/lib/identity/projects/repository-identity";
import { idField, pathField, textDigestField } from "@/lib/platform/fields";
import type { Finding } from "@/lib/platform/validation/finding";

export const MAX_WORKTREES = 50;

export interface WorktreeView {
  id: string;
  path: string;
  branch: string | null;
  isMain: boolean;
  /** Rises with every change to its stored scan. */
  revision: number;
  /** Rises when, and only when, a file that steers agents changes. */
  harnessRevision: number;
  scannedAt: string | null;
  /** Why the last scan failed, if it did. */
  failure: string | null;
  /** How its harness differs from the default branch's. */
  findings: Finding[];
}

/** One clone of a repository, on one member's machine. */
export interface CheckoutView {
  id: string;
  ownerId: string;
  machine: string;
  path: string;
  /** The same for all clones of one repository, wherever they lie. */
  repositoryId: string;
  /** The name that the project shows the repository by. */
  repository: string;
  online: boolean;
  /** Never a change to what is executed or permitted. */
  teammatesMayApply: boolean;
  seenAt: string;
  /** The main one first. */
  worktrees: WorktreeView[];
}

export const attachmentSchema = z.object({ machine: pathField.max(255), path: pathField });
export type Attachment = z.infer<typeof attachmentSchema>;

export const layoutSchema = z.object({
  id: idField,
  identity: identityField.optional(),
  /** What a connector of 0.1.0 sends instead: digests of its root commits and of its origin. */
  repositoryKeys: z.array(textDigestField).max(10).default([]),
  worktrees: z.array(z.object({ path: pathField, branch: pathField.nullable() })).max(MAX_WORKTREES),
});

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

export interface ScanNews {
  projectId: string;
  worktreeId: string;
  revision: number;
  scannedAt: string;
  /** From the revision before. Null when it is too large to send to every browser. */
  delta: ScanDelta | null;
}
