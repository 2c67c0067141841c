import type { CheckoutView } from "./checkout";

/** What the Studio opens on: a checkout that is online before one that is not, and one's own before a teammate's. */
export function firstWorktreeFor(userId: string, checkouts: CheckoutView[]) {
  const rank = ({ online, ownerId }: CheckoutView) => 2 * Number(online) + Number(ownerId === userId);
  return checkouts.toSorted((a, b) => rank(b) - rank(a)).flatMap(({ worktrees }) => worktrees)[0];
}
