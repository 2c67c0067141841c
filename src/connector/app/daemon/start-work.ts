import { CLIENT_ADAPTERS } from "@/connector/agents/adapters/client-adapters";
import { untoldPlanOf } from "@/connector/agents/hook/approval";
import { runningSessions } from "@/connector/agents/sessions/watched";
import { hookedConfigs } from "@/connector/repositories/config";
import { START_WORK } from "@/lib/agents/messages/words";

/** For a session whose hook has just been given an approval. If this fails, the client's own dialog is still there. */
export async function startWork(sessionId: string) {
  for (const config of hookedConfigs()) {
    const session = runningSessions(config).find((each) => each.sessionId === sessionId);
    const isDue = () => untoldPlanOf({ config, input: { session_id: sessionId } }) !== undefined;
    if (session?.make && isDue()) await CLIENT_ADAPTERS[session.make].startWork?.(session, START_WORK, isDue);
  }
}
