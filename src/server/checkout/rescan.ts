import type { Context } from "../app";
import { findCheckout } from "./find";
import { operateOn } from "./operate";

/** Resolves once every worktree's new scan is stored. */
export async function rescanCheckout(context: Context, { id }: { id: string }) {
  await findCheckout(context, "read", id);
  await operateOn(context.app, id, "harness.rescan", {});
}
