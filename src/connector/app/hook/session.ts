import { ensureDaemon, logFile, stopDaemon } from "@/connector/agents/daemon/control";
import { hasBetterNetwork } from "@/connector/agents/daemon/network";
import type { Answer, Call } from "@/connector/agents/hook/call";
import { type Dialog, earlierDialogs, forgetDialog } from "@/connector/agents/hook/dialogs";
import { takeNote } from "@/connector/agents/hook/notes";
import { type HookInput, NO_OPINION, type Reply, tell } from "@/connector/agents/hook/protocol";
import { withdrawKilledWaits } from "@/connector/agents/hook/waits";
import { CONNECTED_VARIABLE } from "@/connector/agents/install/marks";
import { configsBelow } from "@/connector/agents/routing/above";
import { placeOf } from "@/connector/agents/routing/place";
import { readWriteGateState } from "@/connector/agents/write-gate/cache";
import { confirmNoticeIn, takeNotice, watchInbox } from "@/connector/harness/refresh/inbox";
import { identify } from "@/connector/repositories/identify";
import { reportCurrentFootprint } from "@/connector/tasks/footprint/report";
import type { Inputs } from "@/server/app/api/router-type";
import { forgetSession, watchSession } from "../daemon/sessions";

type Event = Inputs["session"]["report"]["event"];

const EVENTS: Record<string, Event> = {
  SessionStart: "started",
  UserPromptSubmit: "prompted",
  Stop: "stopped",
  StopFailure: "failed",
  SessionEnd: "ended",
};
/** Claude Code allows a SessionEnd hook 1.5 s. */
const END_MS = 1_200;
const REPORT_MS = 5_000;

async function report({ client, source, input, at }: Call, event: Event, dialogs: Dialog[]) {
  const signal = AbortSignal.timeout(event === "ended" ? END_MS : REPORT_MS);
  const answered = dialogs.map(({ reviewId }) => reviewId);
  await client.session.report.mutate(
    { ...source, event, answered, machineTime: Math.round(at), role: input.agent_id ? undefined : input.agent_type },
    { signal },
  );
  dialogs.forEach(forgetDialog);
}

/** A session that the write gate holds has done no work on the plan, so it must not move or renew the plan. */
async function isHeld({ config, input }: Call, worktree: string) {
  if (!config.setup.gated) return false;
  // Imported lazily, to keep the blocking hooks fast.
  const { holdIn } = await import("@/connector/agents/write-gate/hold");
  return (await holdIn(config, readWriteGateState(config), worktree, input.session_id)) !== null;
}

export async function reportSessionEvent(call: Call): Promise<Reply> {
  const event = EVENTS[call.input.hook_event_name];
  await withdrawKilledWaits(call.config);
  // A prompt or a turn's end closes the main agent's dialogs. A subagent's may still be open.
  const closed = earlierDialogs(call).filter(({ agentId }) => event === "ended" || !agentId);
  if (!event) return NO_OPINION;
  await confirmNoticeIn(call, call.input.prompt ?? "");
  await report(call, event, event === "started" || event === "failed" ? [] : closed);
  if (event === "ended") forgetSession(call.config, call.input.session_id);
  const { checkout } = call;
  if (event === "started") await identify(checkout);
  if (event === "stopped" && !(await isHeld(call, checkout.worktree)))
    await reportCurrentFootprint(call.client, checkout);
  return NO_OPINION;
}

/** Runs at session start and on each prompt, so that the connector is running before the model's first tool call. */
export async function prepare(call: Call): Promise<Reply> {
  watchSession(call.config, { sessionId: call.input.session_id, transcript: call.input.transcript_path });
  if (await hasBetterNetwork(call.config)) await stopDaemon();
  if (!(await ensureDaemon())) {
    return { systemMessage: `Countersign's connector did not start. ${logFile()} says why.` };
  }
  if (call.input.hook_event_name === "SessionStart") return watchInbox(call);
  // Deliver a notice that the session's file watcher missed.
  const notice = takeNotice(call);
  await confirmNoticeIn(call, notice);
  const note = [takeNote(call, "nextPrompt"), notice].filter(Boolean).join("\n\n");
  return note ? { ...tell(call.input, note), systemMessage: note } : NO_OPINION;
}

/** For a session that is in no connected checkout. */
export async function prepareElsewhere({ hook_event_name: event, cwd }: HookInput): Promise<Reply> {
  if (event !== "SessionStart" && event !== "UserPromptSubmit") return NO_OPINION;
  if (configsBelow(cwd).length > 0) await ensureDaemon();
  // The variable is in the repository's local settings, which move with it.
  if (event !== "SessionStart" || !process.env[CONNECTED_VARIABLE] || placeOf(cwd)) return NO_OPINION;
  return {
    systemMessage:
      "This repository has been moved or copied since it was connected, so Countersign does not review its plans. Run: countersign connect",
  };
}

export async function afterTool(call: Call): Promise<Answer> {
  const { agent_id, tool_name } = call.input;
  const notes = takeNote(call, "feedback");
  if (notes) {
    const text = notes.map(({ feedback }) => feedback).join("\n\n");
    return { ...tell(call.input, text), delivers: notes.map(({ receipt }) => receipt) };
  }
  const answered = earlierDialogs(call).filter(({ agentId, tool }) => agentId === agent_id && tool === tool_name);
  if (answered.length > 0) await report(call, "continued", answered).catch(() => {});
  return NO_OPINION;
}
