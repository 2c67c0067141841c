import { z } from "zod";
import type { ContentRef, Decider } from "@/lib/platform/events/decider";
import { Refusal } from "@/lib/platform/refusal";
import type { ReviewVersion } from "../task";

const MAX_CHANGED_FILES = 20_000;

/** A rename is a deletion and an addition, so that neither path escapes a rule. */
export const changedFilesField = z
  .array(z.object({ path: z.string().min(1).max(1024), change: z.enum(["added", "modified", "deleted"]) }))
  .max(MAX_CHANGED_FILES, `More than ${MAX_CHANGED_FILES} files have changed, which is the limit.`);

export type ChangedFile = z.infer<typeof changedFilesField>[number];

export const branchField = z.string().min(1).max(4096);

export interface BranchDiff {
  branch: string | null;
  files: ChangedFile[];
}

/** What really changed for a task, as its checkout last reported it. The stream has the task's id. */
interface Footprint {
  changesRef: ContentRef;
  /** The branch that the work moved to after its plan was approved. It can move once. */
  movedToKey: string | null;
  /** The repository that reported it, if its checkout could tell. */
  repositoryId?: string;
  /** How many files changed, and how many of them the plan then in force did not name. */
  tally: { plan: ReviewVersion; changed: number; unplanned: number };
  at: string;
}

type Reported = Omit<Footprint, "at">;

export const footprintDecider: Decider<
  Footprint,
  Reported & { isRename?: true },
  Reported & { type: "footprint.reported" }
> = {
  decide(footprint, { changesRef, movedToKey, tally, isRename, repositoryId = footprint?.repositoryId }) {
    if (footprint?.movedToKey && footprint.movedToKey !== movedToKey && !isRename) {
      throw new Refusal("conflict", "This task's work is on another branch. Work on this one needs a plan of its own.");
    }
    const { id, version } = footprint?.tally.plan ?? {};
    const isKnown = footprint?.changesRef === changesRef && id === tally.plan.id && version === tally.plan.version;
    if (isKnown && repositoryId === footprint.repositoryId) return [];
    return [{ type: "footprint.reported", changesRef, movedToKey, tally, ...(repositoryId && { repositoryId }) }];
  },
  evolve: (_footprint, { type: _type, ...reported }, { at }) => ({ ...reported, at }),
};
