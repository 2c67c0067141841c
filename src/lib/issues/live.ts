declare module "@/lib/platform/live" {
  interface LiveUpdate {
    /** The ids of the drafts whose checks or submission changed. */
    issuesOf: string[];
  }
}

export {};
