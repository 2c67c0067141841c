// The hook for each tool call, where the launcher cannot get an answer from the connector by itself.
import { inputsOf } from "@/connector/agents/adapters/hook-adapters";
import { askDaemon } from "@/connector/agents/daemon/address";
import { spawnDaemon } from "@/connector/agents/daemon/control";
import { encodeToolEvent } from "@/connector/agents/daemon/tool-event";
import { readInvocation } from "@/connector/agents/hook/invocation";
import { NO_OPINION } from "@/connector/agents/hook/protocol";
import { ownPlaceOf } from "@/connector/agents/routing/place";
import { isMarked, type Marker } from "@/connector/repositories/config";
import { listStateFolders } from "@/connector/repositories/connection";

/** Long enough to acknowledge a note that was delivered. */
const LINGER_MS = 1_000;

const invocation = readInvocation();

async function answerWithoutConnector() {
  const [{ answerToolEvent }, { WriteGateCache }, { refreshBriefly }] = await Promise.all([
    import("./tool-call"),
    import("@/connector/agents/write-gate/cache"),
    import("@/connector/agents/write-gate/check"),
  ]);
  let isNeeded = false;
  const reply = await answerToolEvent(invocation, async (config) => {
    isNeeded = true;
    // Nothing has kept the stored state up to date.
    const cache = new WriteGateCache(config);
    await refreshBriefly(cache);
    return cache;
  });
  // A call that concerns no connected checkout must not start anything.
  if (!isNeeded && !inputsOf(invocation).some((input) => ownPlaceOf(input, invocation.projectFolder))) return reply;
  try {
    spawnDaemon()
      .on("error", () => {})
      .unref();
  } catch {
    // The answer stands even if the connector cannot be started, as on a full disk.
  }
  return reply;
}

async function answer(): Promise<object> {
  if (!listStateFolders().some((folder) => isMarked(folder, invocation.job as Marker))) return NO_OPINION;
  const reply = !invocation.isUnanswered && (await askDaemon<object>("/", encodeToolEvent(invocation)));
  return reply || answerWithoutConnector();
}

process.stdout.write(JSON.stringify(await answer()), () => setTimeout(() => process.exit(0), LINGER_MS).unref());
