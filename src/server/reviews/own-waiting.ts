import type { Context } from "@/server/platform/context";
import { listInput, listReviews } from "./list";

/**
 * Where /waiting redirects to. A terminal can show only a fixed URL while its agent waits, so that URL opens the
 * person's own waiting review, or lists them if there are several.
 */
export async function pathOfOwnWaiting(context: Context): Promise<string> {
  const filter = { state: "pending", ownerId: context.actor.userId };
  const { items } = await listReviews(context, listInput.parse(filter));
  return items.length === 1 ? `/reviews/${items[0]?.id}` : `/reviews?${new URLSearchParams(filter)}`;
}
