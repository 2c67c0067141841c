import { randomUUID } from "node:crypto";
import { realpathSync } from "node:fs";
import { findCheckout } from "@/connector/repositories/checkout";
import { Scanner } from "./scanner";

/** Scans the worktree around `folder` once, or the folder itself if it is in no repository. */
export async function scanOnce(folder = process.cwd()) {
  const checkout = findCheckout(folder);
  // The masks are not stored, so a random key will do.
  return new Scanner(checkout?.worktree ?? realpathSync.native(folder), checkout, randomUUID()).scan();
}
