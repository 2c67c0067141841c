declare module "@/lib/platform/live" {
  interface Topics {
    /** A worktree has a new scan. */
    scans: true;
    /** A harness has changed, or what a session knows of it. */
    refreshes: true;
    /** The Engineer's chat, state or host changed. */
    engineer: true;
  }
}

export {};
