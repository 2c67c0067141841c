import type { Bypass, BypassEvent } from "@/lib/identity/projects/bypass";
import { removeCredentials } from "@/lib/platform/credentials/remove";
import { digestOf } from "@/lib/platform/digest";
import { projects } from "@/server/identity/areas";
import { write } from "@/server/identity/auth/write";
import { recordAccess } from "@/server/identity/projects/record-access";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";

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
