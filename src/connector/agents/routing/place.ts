// The plugin's hooks run in every folder. This finds the connected checkout, if any, that a path belongs to.
import { dirname } from "node:path";
import { type Checkout, findCheckout } from "@/connector/repositories/checkout";
import { type CheckoutConfig, hasHooks, hookedConfigs, readConfig } from "@/connector/repositories/config";
import { stateFolderOf } from "@/connector/repositories/connection";
import { isWithin } from "@/lib/platform/os";

/** A worktree of a connected checkout. */
export interface Place {
  config: CheckoutConfig;
  checkout: Checkout;
}

/** A repository that git cannot read is a fault only if it is connected. */
export function repositoryAround(path: string): Checkout | null {
  try {
    return findCheckout(path);
  } catch (error) {
    if (hookedConfigs().some(({ setup }) => isWithin(setup.root, path))) throw error;
    return null;
  }
}

/** A submodule that is not connected counts as part of its superproject. Any other nested repository is its own. */
export function placeOf(path: string): Place | null {
  const checkout = repositoryAround(path);
  if (!checkout) return null;
  const config = readConfig(stateFolderOf(checkout));
  if (config && hasHooks(config.setup)) return { config, checkout };
  const above = dirname(checkout.worktree);
  if (above === checkout.worktree || isWithin(checkout.worktree, checkout.commonDir)) return null;
  const outer = placeOf(above);
  return outer && isWithin(outer.checkout.commonDir, checkout.commonDir) ? outer : null;
}

/** Where a session works: its current folder, or else the one that it started in. */
export const ownPlaceOf = ({ cwd }: { cwd: string }, projectFolder?: string) =>
  placeOf(cwd) ?? (projectFolder && projectFolder !== cwd ? placeOf(projectFolder) : null);
