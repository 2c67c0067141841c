import type { TaskSummary } from "./task";

declare module "@/lib/platform/live" {
  interface LiveUpdate {
    tasks: TaskSummary[];
    /** The ids of the tasks that have a new report of changed files. */
    outcomesOf: string[];
  }
  interface Topics {
    /** A worktree's workbench files changed. */
    workbench: true;
  }
}
