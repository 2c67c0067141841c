// The hook for each tool call, where the launcher cannot get an answer from the connector by itself.
import { askDaemon } from "@/connector/agents/daemon/address";
import { spawnDaemon } from "@/connector/agents/daemon/control";
import { readInvocation } from "@/connector/agents/hook/invocation";
import { NO_OPINION, type Reply } from "@/connector/agents/hook/protocol";
import { WriteGateCache } from "@/connector/agents/write-gate/cache";
import { refreshBriefly } from "@/connector/agents/write-gate/check";
import { type CheckoutConfig, isMarked, type Marker } from "@/connector/repositories/config";
import { listStateFolders } from "@/connector/repositories/connection";
import { answerToolEvent, encodeToolEvent } from "./tool-event";

/** Long enough to acknowledge a note that was delivered. */
const LINGER_MS = 1_000;

/** Nothing has kept the stored state up to date, so ask the server first. */
async function writeGateOf(config: CheckoutConfig) {
  const cache = new WriteGateCache(config);
  await refreshBriefly(cache);
  spawnDaemon()
    .on("error", () => {})
    .unref();
  return cache;
}

async function run(): Promise<Reply> {
  const invocation = readInvocation();
  if (!listStateFolders().some((folder) => isMarked(folder, invocation.job as Marker))) return NO_OPINION;
  const answer = !invocation.isUnanswered && (await askDaemon<Reply>("/", encodeToolEvent(invocation)));
  return answer || answerToolEvent(invocation, writeGateOf);
}

void run().then((reply) =>
  process.stdout.write(JSON.stringify(reply), () => setTimeout(() => process.exit(0), LINGER_MS).unref()),
);
