import { existing } from "@/lib/events/decider";
import { requireCurrent } from "@/lib/review/decide";
import type { Context } from "../app";
import { reviews } from "../events/areas";
import { write } from "../events/write";
import { findChangeSet } from "./find";

export async function discardChangeSet(context: Context, { id, digest }: { id: string; digest: string }) {
  const { workplace } = await findChangeSet(context, "review", id);
  return write(context, "review", workplace.projectId, async (transaction) => {
    requireCurrent(existing(await transaction.load(reviews, id)), digest);
    const { state } = await transaction.execute(reviews, id, { type: "withdraw", reason: "discarded" });
    return { state };
  });
}
