import { awaitOutcome, type Submitted, withdrawOn } from "@/connector/reviews/wait";
import type { Outcome } from "@/server/app/api/router-type";
import type { Call } from "./call";
import { forgetDialog, recordDialog } from "./dialogs";

const ORPHAN_CHECK_MS = 500;

/** Holds the agent until its review is no longer pending. */
export async function hold(call: Call, review: Submitted): Promise<Outcome> {
  const { client, input, config } = call;
  const keepOnSignals = withdrawOn(["SIGTERM", "SIGINT", "SIGHUP"], client, review, 2);
  const dialog = input.hook_event_name === "PermissionRequest" && recordDialog(call, review.id);
  if (dialog) process.once("exit", () => forgetDialog(dialog));
  // If Claude Code crashes, exit without withdrawing: the review stays pending, but no longer shows a waiting agent.
  const parent = process.ppid;
  const orphanCheck = setInterval(() => process.ppid === parent || process.exit(2), ORPHAN_CHECK_MS);
  try {
    return await awaitOutcome(client, review, config.setup.waitMs);
  } finally {
    clearInterval(orphanCheck);
    keepOnSignals();
  }
}
