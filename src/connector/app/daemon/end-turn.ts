// Ends a stopped session's turn from outside, for a client whose hooks can only refuse a call.
import { CLIENT_ADAPTERS } from "@/connector/agents/adapters/client-adapters";
import { earlierDialogs } from "@/connector/agents/hook/dialogs";
import { runningSessions, type Watched } from "@/connector/agents/sessions/watched";
import { type CheckoutConfig, hookedConfigs } from "@/connector/repositories/config";

export async function endTurn(sessionId: string) {
  const session = hookedConfigs()
    .flatMap(runningSessions)
    .find((each) => each.sessionId === sessionId);
  if (session?.make) await CLIENT_ADAPTERS[session.make].endTurn?.(session, { onlyInDialog: false });
}

/** A call that waits for a permission, in the terminal or in Countersign, has passed the hook that would refuse it. */
export async function closeDialog(config: CheckoutConfig, session: Watched) {
  if (!session.make) return;
  const inCountersign = earlierDialogs({ config, input: { session_id: session.sessionId }, at: Date.now() });
  await CLIENT_ADAPTERS[session.make].endTurn?.(session, { onlyInDialog: inCountersign.length === 0 });
}
