import type { Attachment } from "./checkout";

declare module "@/lib/platform/live" {
  interface Topics {
    /** A checkout came, went, or changed its worktrees. */
    checkouts: true;
  }
  interface ClientMessages {
    /** From a connector only. Answers with its checkout's id, or null if it is refused. */
    attach(attachment: Attachment, answer: (checkoutId: string | null) => void): void;
  }
}
