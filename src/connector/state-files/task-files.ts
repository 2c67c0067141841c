import { readdirSync } from "node:fs";
import { join } from "node:path";
import { entryAt, ignoreErrors } from "@/connector/platform/files";
import { devFlowFormatOf, TASKS_FOLDER, taskFileOf } from "@/lib/state-files/devflow/format";
import { StateFile } from "./manager";

/** The names in a worktree's folder of Dev Flow tasks, whether or not each has its file yet. */
export const taskFoldersIn = (worktree: string) =>
  ignoreErrors(["ENOENT", "ENOTDIR", "EACCES", "ELOOP"], () => readdirSync(join(worktree, TASKS_FOLDER)))?.sort() ?? [];

export const taskNamesIn = (worktree: string) =>
  taskFoldersIn(worktree).filter((name) => entryAt(worktree, taskFileOf(name)));

export const taskFile = (worktree: string, name: string) =>
  new StateFile(worktree, taskFileOf(name), devFlowFormatOf(name));
