import { removeCredentials } from "@/lib/credentials/remove";
import { digestOf } from "@/lib/digest";
import type { Bypass, BypassEvent } from "@/lib/gate/bypass";
import type { Context } from "../app";
import type { AgentActor } from "../auth/actor";
import { projects } from "../events/areas";
import { write } from "../events/write";
import { recordAccess } from "../project/record-access";

/** Adds a pause, and its early end if it had one, to the project's log. It changes no review. Safe to repeat. */
export function recordBypass(context: Context<AgentActor>, { id, reason, place, from, until, resumedAt }: Bypass) {
  const { projectId, userId } = context.actor;
  return write(context, "reportBypass", projectId, async (transaction) => {
    async function recordOnce(event: BypassEvent) {
      const eventId = digestOf([projectId, userId, id, event.type]);
      if (await transaction.stateAfter(projects, eventId)) return;
      await recordAccess(transaction, event, eventId);
    }
    const nameRef = transaction.put(place);
    await recordOnce({
      type: "gate.paused",
      reasonRef: transaction.put(removeCredentials(reason)),
      nameRef,
      from,
      until,
    });
    if (resumedAt) await recordOnce({ type: "gate.resumed", nameRef, resumedAt });
  });
}
