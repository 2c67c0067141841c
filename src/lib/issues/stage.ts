import type { ReviewState } from "@/lib/reviews/review";
import type { Issue } from "./issue";

type Stage = "draft" | "failed" | "sending" | "unknown" | "by_hand" | "submitted" | "discarded";

/** Where a draft stands. A confirmed one is an approved review, and one that comes back is pending again. */
export function stageOf(state: ReviewState, { filed, attempts }: Issue): Stage {
  const last = attempts.at(-1)?.state;
  if (filed) return "submitted";
  if (state === "pending") return last === "failed" ? "failed" : "draft";
  return state === "approved" && last ? last : "discarded";
}
