import type { SessionView } from "./sessions/session";

declare module "@/lib/platform/live" {
  interface LiveUpdate {
    sessions: SessionView[];
    /** The ids of the tasks that have new hand-offs. */
    handOffsOf: string[];
  }
}
