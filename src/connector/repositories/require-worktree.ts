import { Refusal } from "@/lib/platform/refusal";
import { type Checkout, findCheckout } from "./checkout";
import type { CheckoutConfig } from "./config";

/** The server names a worktree by its path. Only one of this checkout's own is accepted. */
export function requireWorktree({ setup }: CheckoutConfig, path: string): Checkout {
  const found = findCheckout(path);
  if (found?.worktree === path && found.commonDir === setup.commonDir) return found;
  throw new Refusal("conflict", "The target worktree no longer exists, or is not part of this checkout.");
}
