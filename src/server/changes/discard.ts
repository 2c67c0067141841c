import { existing } from "@/lib/events/decider";
import { requireCurrent } from "@/lib/review/decide";
import type { Context } from "../app";
import { reviews } from "../events/areas";
import { write } from "../events/write";
import { findReviewFor } from "../review/find";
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
