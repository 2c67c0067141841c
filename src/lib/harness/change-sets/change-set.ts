import { digestOfText } from "@/lib/platform/digest";
import type { Finding } from "@/lib/platform/validation/finding";

/** The name of its kind of review. */
export const CHANGE_SET = "change_set" as const;

/** One file on one side of a change. */
export interface Side {
  /** The harness path by which agents find it. */
  path: string;
  /** Where its bytes are, once links are resolved. */
  real: string;
  /** With the secrets of the file on disk masked. */
  text: string;
  executable: boolean;
}

/** Whole contents. With no `before` the file is created, and with no `after` deleted. The diff is derived. */
export interface FileChange {
  before: (Side & { digest: string }) | null;
  after: Side | null;
}

/** Only `installer` may touch what an installer owns, and the connector must vouch that its own run wrote it. */
export const ORIGINS = {
  person: "Harness Studio",
  agent: "An agent",
  engineer: "The Harness Engineer",
  bootstrap: "Bootstrap",
  installer: "The fixed harness update",
} as const;
export type Origin = keyof typeof ORIGINS;

/** What the change does to the harness around it, as that was scanned when the version was made. */
export interface Impact {
  /** `everyone`: a file that every session loads changes. */
  roles: { everyone: boolean; names: string[] };
  gained: Finding[];
  lost: Finding[];
}

export interface ChangeSet {
  title: string;
  /** These two are the proposer's own words, in Markdown. */
  summary: string;
  riskNotes: string;
  origin: Origin;
  /** The change set that this one undoes. */
  revertOf: string | null;
  /** Whose connector applies it. The worktree and the branch are the version's target. */
  checkoutId: string;
  /** The member who paired that checkout. */
  hostId: string;
  changes: FileChange[];
  impact: Impact;
}

export const MAX_FILES = 500;

export const changeOf = (before: Side | null, after: Side | null): FileChange => ({
  before: before && { ...before, digest: digestOfText(before.text) },
  after,
});
