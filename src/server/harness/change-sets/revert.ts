import { inverseOf } from "@/lib/harness/change-sets/rebase";
import { Refusal } from "@/lib/platform/refusal";
import { clip } from "@/lib/platform/text/clip";
import type { Context } from "@/server/platform/context";
import { findApplied, proposeDerived } from "./derive";
import { findDestinations, worktreeIdOf } from "./destination";

/** For the same worktree, or for the checkout's main one once that is gone. */
export async function revertChangeSet(context: Context, { id }: { id: string }) {
  const { content, destination, commit } = await findApplied(context, "review", id);
  const places = await findDestinations(context.app, { checkoutId: destination.checkoutId });
  const place = places.find((each) => each.id === worktreeIdOf(destination)) ?? places.find(({ isMain }) => isMain);
  if (!place) throw new Refusal("conflict", "The checkout that this was applied in is no longer connected.");
  return proposeDerived(context, id, place, {
    title: `Revert "${clip(content.title, 180)}"`,
    summary: commit ? `This reverts commit ${commit}.` : "",
    riskNotes: "",
    origin: content.origin === "installer" ? "installer" : "person",
    revertOf: id,
    changes: inverseOf(content.changes),
  });
}
