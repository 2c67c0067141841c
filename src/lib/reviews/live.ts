import type { CommentView } from "./comments/comment";
import type { ReviewSummary } from "./review";

/** An agent that is waiting for the decision right now, and until when it will. */
export type Waiter = { deadline: string | null } | null;

export interface Presence {
  userId: string;
  typing: boolean;
}

declare module "@/lib/platform/live" {
  interface LiveUpdate {
    reviews: ReviewSummary[];
    comments: CommentView[];
    /** The person has lost access to a private review, so the browser must drop its cached copy. */
    hasLostReview?: boolean;
  }
  interface ServerMessages {
    waiter(reviewId: string, waiter: Waiter): void;
    presence(reviewId: string, people: Presence[]): void;
  }
  interface ClientMessages {
    /** Says which review this tab shows, if any. */
    view(reviewId: string | null, typing: boolean): void;
  }
}
