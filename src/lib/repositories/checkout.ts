import { z } from "zod";
import { identityField } from "@/lib/identity/projects/repository-identity";
import { idField, pathField, textDigestField } from "@/lib/platform/fields";
import type { Finding } from "@/lib/platform/validation/finding";

export const MAX_WORKTREES = 250;
/** All that a server of an earlier release accepts. */
export const FORMER_MAX_WORKTREES = 50;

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
