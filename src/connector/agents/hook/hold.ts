import { isRunning } from "@/connector/platform/process";
import { awaitOutcome, type Submitted, withdrawOn } from "@/connector/reviews/wait";
import type { Outcome } from "@/server/app/api/router-type";
import { agentPid } from "../sessions/agent-pid";
import type { Call } from "./call";
import { recordDialog } from "./dialogs";
import { recordWait } from "./waits";

const ORPHAN_CHECK_MS = 500;

/** Holds the agent until its review is no longer pending, or a reviewer asks it something. */
export async function hold(call: Call, review: Submitted): Promise<Outcome> {
  const { client, input, config } = call;
  const keepOnSignals = withdrawOn(["SIGTERM", "SIGINT", "SIGHUP"], client, review, 2);
  const dialog = input.hook_event_name === "PermissionRequest" ? recordDialog(call, review.id) : undefined;
  const endWait = recordWait(config, review, dialog);
  // If Claude Code crashes, exit without withdrawing: the review stays pending, but no longer shows a waiting agent.
  const [parent, agent] = [process.ppid, agentPid()];
  // On Windows an orphan keeps its parent's id.
  const hasParent = () => process.ppid === parent && isRunning(parent);
  // An agent that gives up on a hook may end only the shell around it.
  const leave = () => (agent !== parent && isRunning(agent) ? process.emit("SIGTERM") : process.exit(2));
  const orphanCheck = setInterval(() => hasParent() || leave(), ORPHAN_CHECK_MS);
  try {
    return await awaitOutcome(client, { ...review, takesQuestions: true }, config.setup.waitMs);
  } finally {
    clearInterval(orphanCheck);
    keepOnSignals();
    endWait();
  }
}
