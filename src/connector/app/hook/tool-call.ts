// Answers the hooks that run on each tool call: in the connector, or in the hook's own process if that is down.
import { type ClientEvent, hookAdapterOf, inputsOf } from "@/connector/agents/adapters/hook-adapters";
import { acknowledgeAll, callOf } from "@/connector/agents/hook/call";
import { deny, gistOf, type HookInput, NO_OPINION, type Reply } from "@/connector/agents/hook/protocol";
import { noteHold, placeOfLastPlan } from "@/connector/agents/routing/above";
import { ownPlaceOf } from "@/connector/agents/routing/place";
import { placesWrittenBy } from "@/connector/agents/routing/written";
import { refuseIfStopped, tellIfStopped } from "@/connector/agents/stops/enforce";
import type { WriteGateCache } from "@/connector/agents/write-gate/cache";
import { checkToolCall } from "@/connector/agents/write-gate/check";
import { pathChecksFor } from "@/connector/agents/write-gate/paths";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { passesWriteGate } from "@/lib/agents/write-gate/tool-call";
import { afterTool } from "./session";

type WriteGateOf = (config: CheckoutConfig) => WriteGateCache | Promise<WriteGateCache>;

async function checkWrite(input: HookInput, writeGateOf: WriteGateOf): Promise<Reply> {
  const own = ownPlaceOf(input, input.project_folder);
  const places = [...placesWrittenBy(input, own)];
  const refusal = await refuseIfStopped(input, places, ({ setup }) =>
    passesWriteGate(input, pathChecksFor(input, setup)),
  );
  if (refusal) return refusal;
  for (const place of places) {
    const { config, checkout } = place;
    if (!config.setup.gated) continue;
    const isOutside = config.folder !== own?.config.folder;
    const reply = await checkToolCall(config, await writeGateOf(config), input, checkout.worktree, isOutside);
    if (reply === NO_OPINION) continue;
    if (!own) noteHold(input, place);
    return reply;
  }
  return NO_OPINION;
}

async function afterCall(input: HookInput): Promise<Reply> {
  const told = await tellIfStopped(input);
  if (told) return told;
  const place = ownPlaceOf(input, input.project_folder) ?? placeOfLastPlan(input);
  if (!place?.config.setup.permissionPrompts) return NO_OPINION;
  const call = callOf(place, input, Date.now());
  const { delivers, ...reply } = await afterTool(call);
  void acknowledgeAll(call, delivers);
  return reply;
}

async function answerTo(input: HookInput, writeGateOf: WriteGateOf): Promise<Reply> {
  // A plan has a hook of its own.
  if (input.tool_name === "ExitPlanMode") return NO_OPINION;
  if (input.hook_event_name.startsWith("PostToolUse")) return afterCall(input).catch(() => NO_OPINION);
  return checkWrite(input, writeGateOf).catch((error) =>
    deny(input, `Countersign's write gate could not check this call. ${error.message}`),
  );
}

/** Resolves to the reply in the client's own form. */
export async function answerToolEvent(
  sent: ClientEvent,
  writeGateOf: WriteGateOf,
  endTurn?: (sessionId: string) => void,
) {
  let reply = NO_OPINION;
  for (const input of inputsOf(sent)) {
    reply = await answerTo(input, writeGateOf);
    if (gistOf(reply).endsTurn) endTurn?.(input.session_id);
    if (reply !== NO_OPINION) break;
  }
  return hookAdapterOf(sent.make).write(reply, sent.event, sent);
}
