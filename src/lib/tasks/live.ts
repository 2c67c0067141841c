import type { TaskSummary } from "./task";

declare module "@/lib/platform/live" {
  interface LiveUpdate {
    tasks: TaskSummary[];
    /** The ids of the tasks that have a new footprint. Released connectors read this name. */
    outcomesOf: string[];
  }
  interface Topics {
    /** A worktree's workbench files changed. */
    workbench: true;
  }
}
