import { SCAN_OPERATIONS } from "@/lib/harness/scan-upload";
import type { Context } from "@/server/platform/context";
import { findCheckout } from "@/server/repositories/checkouts/find";
import { operateOn } from "@/server/repositories/checkouts/operate";

/** Resolves once every worktree's new scan is stored. */
export async function rescanCheckout(context: Context, { id }: { id: string }) {
  await findCheckout(context, "read", id);
  await operateOn(context.app, id, SCAN_OPERATIONS["harness.rescan"], {});
}
