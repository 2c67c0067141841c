import { existing } from "@/lib/platform/events/decider";
import { requireCurrent } from "@/lib/reviews/decide";
import { write } from "@/server/identity/auth/write";
import type { Context } from "@/server/platform/context";
import { reviews } from "@/server/reviews/areas";
import { findReviewFor } from "@/server/reviews/find";
import { requireChangeSet } from "./find";

export async function discardChangeSet(context: Context, { id, digest }: { id: string; digest: string }) {
  const { projectId, snapshot } = await findReviewFor(context, "review", id);
  return write(context, "review", projectId, async (transaction) => {
    requireChangeSet(snapshot);
    requireCurrent(existing(await transaction.load(reviews, id)), digest);
    const { state } = await transaction.execute(reviews, id, { type: "withdraw", reason: "discarded" });
    return { state };
  });
}
