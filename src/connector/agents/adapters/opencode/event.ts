// OpenCode has no command hooks, so Countersign's plugin starts them with this.
export interface Event {
  name: "load" | "prompt" | "tool" | "ran" | "permission" | "plan" | "idle" | "error" | "abort" | "end";
  directory: string;
  /** A subagent's events name its main session here, and itself in `subagent`. */
  session: string;
  subagent?: string;
  /** Set with a session's first prompt in this process. */
  start?: "startup" | "resume";
  /** The prompt, the plan, the last message or the error. */
  text?: string;
  tool?: string;
  args?: Record<string, unknown>;
  /** What a permission is asked for, if that is not just the call itself. */
  asksFor?: string;
}
