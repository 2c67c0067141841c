// A task that mirrors a Dev Flow file in a checkout. The file is the source of truth, and only a task gate decision or
// a stop is written back.

import type { ContentRef } from "@/lib/platform/events/decider";
import { Refusal } from "@/lib/platform/refusal";
import type { WorkingStatus } from "@/lib/platform/workflow/lifecycle";
import type { Stop } from "@/lib/state-files/devflow/write-back";
import type { StateFault } from "@/lib/state-files/faults";
import type { ReviewVersion, TaskInfo } from "./task";

export type FileCondition = "sound" | "invalid" | "gone";

/** What became of the team's latest task gate decision or stop. Each text completes "the decision …". */
export const WRITE_BACKS = {
  due: "is still to be written to the file",
  written: "is in the file",
  overtaken: "was not written, because the task had moved meanwhile",
  lost: "was written, but the file was then saved without it",
} as const;
export type WriteBack = keyof typeof WRITE_BACKS;

export interface TaskFile {
  /** The task's id in Dev Flow, which is its folder's name. */
  name: string;
  faults: StateFault[];
}

export interface AskedStop extends Omit<Stop, "resume"> {
  resumeTo?: WorkingStatus;
  reasonRef?: ContentRef;
}

export interface Mirror {
  checkoutId: string;
  fileRef: ContentRef;
  /** The decision that `writeBack` refers to. */
  decided?: { review: ReviewVersion; gateRef: ContentRef } | AskedStop;
}

/** Once its file is gone, it is a task like any other. */
export const isMirrored = ({ file }: Pick<TaskInfo, "file">) => file === "sound" || file === "invalid";

export function requireUnmirrored(task: TaskInfo) {
  if (!isMirrored(task)) return;
  throw new Refusal("conflict", "This task mirrors a Dev Flow file, so only its agent can change that, in the file.");
}
