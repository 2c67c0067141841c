import { Refusal } from "@/lib/platform/refusal";
import { type Checkout, findCheckout } from "./checkout";
import type { Site } from "./setup";

/** The server names a worktree by its path. Only one of this checkout's own is accepted. */
export function requireWorktree({ setup }: Site, path: string): Checkout {
  const found = findCheckout(path);
  if (found?.worktree === path && found.commonDir === setup.commonDir) return found;
  throw new Refusal("conflict", "The worktree that this is for is gone, or is no part of this checkout.");
}
