import { askDaemon } from "@/connector/agents/daemon/address";
import { ensureDaemon, logFile, stopDaemon } from "@/connector/agents/daemon/control";
import { hasBetterNetwork } from "@/connector/agents/daemon/network";
import type { Answer, Call } from "@/connector/agents/hook/call";
import { type Dialog, earlierDialogs, forgetDialog } from "@/connector/agents/hook/dialogs";
import { forgetOldNotes, takeNote } from "@/connector/agents/hook/notes";
import { allow, type HookInput, NO_OPINION, type Reply, tell } from "@/connector/agents/hook/protocol";
import { withdrawKilledWaits } from "@/connector/agents/hook/waits";
import { CONNECTED_VARIABLE } from "@/connector/agents/install/marks";
import { closeMailbox, openMailbox, takeLetters } from "@/connector/agents/mailbox/mailbox";
import { forgetTurnEnd, unreportedTurnEnd } from "@/connector/agents/mailbox/turn-end";
import { configsBelow } from "@/connector/agents/routing/above";
import { placeOf } from "@/connector/agents/routing/place";
import { noteStart, reportFiles } from "@/connector/agents/sessions/files";
import { type SessionReport, sessionReports } from "@/connector/agents/sessions/reports";
import { sharesText, whatWasSaid } from "@/connector/agents/sessions/said";
import { forgetSession, isWatched, watchSession } from "@/connector/agents/sessions/watched";
import { followClearing, formerSessionOf } from "@/connector/agents/stops/clearing";
import { refuseIfOutdated, stopNewsFor } from "@/connector/agents/stops/enforce";
import { readWriteGateState } from "@/connector/agents/write-gate/cache";
import { confirmNoticeIn, takeNotice, watchInbox } from "@/connector/harness/refresh/inbox";
import { identify } from "@/connector/repositories/identify";
import { prepareCurrentReport } from "@/connector/tasks/footprint/report";

type Event = SessionReport["event"];

const EVENTS: Record<string, Event> = {
  SessionStart: "started",
  UserPromptSubmit: "prompted",
  Stop: "stopped",
  StopFailure: "failed",
  Interrupt: "interrupted",
  SessionEnd: "ended",
};
/** Claude Code allows a SessionEnd hook 1.5 s. */
const END_MS = 1_200;
/** Other clients have no background hooks, so their user waits for a report. After this long the connector sends it. */
const AWAITED_MS = 1_000;

/** Returns whether the server has it now. */
async function report(call: Call, event: Event, dialogs: Dialog[], limitMs?: number) {
  const { config, source, input } = call;
  const machineTime = Math.round(call.at);
  const answered = dialogs.map(({ reviewId }) => reviewId);
  const details = {
    role: input.agent_id ? undefined : input.agent_type,
    make: input.make,
    shares: sharesText(call),
    former: formerSessionOf(call),
  };
  const whole = { ...source, ...details, ...(await whatWasSaid(call, event)), event, answered, machineTime };
  const isSent = await sessionReports.sendInTurn(config, whole, machineTime, limitMs);
  dialogs.forEach(forgetDialog);
  return isSent;
}

/** A session that the write gate holds has done no work on the plan, so it must not move or renew the plan. */
async function isHeld({ config, input, checkout: { worktree } }: Call) {
  if (!config.setup.gated) return false;
  // Imported lazily, to keep the blocking hooks fast.
  const { holdIn } = await import("@/connector/agents/write-gate/hold");
  return (await holdIn(config, readWriteGateState(config), worktree, input.session_id)) !== null;
}

/** A prompt or a turn's end closes the main agent's dialogs. A subagent's may still be open. */
const ownDialogs = (call: Call) => earlierDialogs(call).filter(({ agentId }) => !agentId);

async function reportBriefly(call: Call, event: Event, dialogs: Dialog[]) {
  if (!call.input.make) await report(call, event, dialogs);
  else if (!(await report(call, event, dialogs, AWAITED_MS))) await askDaemon("/reports", call.config.folder);
}

const listFiles = async (call: Call) => sharesText(call) && reportFiles(call).catch(() => {});

async function reportStart(call: Call, event: Event) {
  const noting = sharesText(call) && noteStart(call).catch(() => {});
  await reportBriefly(call, event, event === "started" ? [] : ownDialogs(call));
  await noting;
  if (event !== "started") return;
  forgetOldNotes(call.config);
  await identify(call.checkout);
}

async function reportTurnEnd(call: Call, event: Event) {
  const dialogs = event === "failed" ? [] : ownDialogs(call);
  // Somebody may be watching for the diff, so its task and base are looked up while the server takes the report.
  const preparing = isHeld(call)
    .then((held) => (held ? undefined : prepareCurrentReport(call.client, call.checkout)))
    .catch(() => undefined);
  const isSent = await report(unreportedTurnEnd(call) ?? call, event, dialogs);
  forgetTurnEnd(call);
  if (isSent) await Promise.all([listFiles(call), preparing.then((send) => send?.()).catch(() => {})]);
}

/** `claude -p` exits before its last turn's hook has run. A diff can outlast this hook too, so the connector sends it. */
async function reportExit(call: Call) {
  const { config, checkout, input } = call;
  const [dialogs, turnEnd] = [earlierDialogs(call), unreportedTurnEnd(call)];
  closeMailbox(input.session_id);
  const last = EVENTS[turnEnd?.input.hook_event_name ?? ""];
  if (turnEnd && last) await report(turnEnd, last, [], END_MS / 2);
  const isSent = await report(call, "ended", dialogs, END_MS);
  forgetSession(config, input.session_id);
  if (!turnEnd) return;
  if (isSent)
    await Promise.all([
      listFiles(call),
      isHeld(call).then((held) => held || askDaemon("/footprint", checkout.worktree)),
    ]);
  // Last, because the turn's own hook may still be starting, and without the note would report the turn a second time.
  forgetTurnEnd(call);
  closeMailbox(input.session_id);
}

export async function reportSessionEvent(call: Call): Promise<Reply> {
  const event = EVENTS[call.input.hook_event_name];
  await withdrawKilledWaits(call.config);
  if (!event) return NO_OPINION;
  await confirmNoticeIn(call, call.input.prompt ?? "");
  if (event === "ended") await reportExit(call);
  else if (event === "interrupted") await Promise.all([reportBriefly(call, event, []), listFiles(call)]);
  else await (event === "stopped" || event === "failed" ? reportTurnEnd : reportStart)(call, event);
  return NO_OPINION;
}

function watch({ config, checkout: { worktree }, input: { session_id: sessionId, transcript_path, make } }: Call) {
  openMailbox(sessionId);
  watchSession(config, { sessionId, make, transcript: transcript_path, worktree });
}

/** A session that started above the checkout has had no other hook there before its plan. */
export function watchUnlessKnown(call: Call) {
  if (!isWatched(call.config, call.input.session_id)) watch(call);
}

/** Runs when the session's inbox file is touched. */
export function wakeWithNews(call: Call): Answer {
  const wake = [takeNotice(call), takeLetters(call.input.session_id)].filter(Boolean).join("\n\n");
  return wake ? { wake } : NO_OPINION;
}

/** Runs at session start and on each prompt, so that the connector is running before the model's first tool call. */
export async function prepare(call: Call): Promise<Reply> {
  // What an earlier process of this session left, if that crashed.
  if (call.input.source === "resume") {
    forgetTurnEnd(call);
    closeMailbox(call.input.session_id);
  }
  followClearing(call);
  watch(call);
  if (await hasBetterNetwork(call.config)) await stopDaemon();
  if (!(await ensureDaemon())) {
    return { systemMessage: `Countersign's connector did not start. ${logFile()} says why.` };
  }
  if (call.input.hook_event_name === "SessionStart") return watchInbox(call);
  const refusal = await refuseIfOutdated(call.input);
  if (refusal) return refusal;
  // Deliver a notice that the session's file watcher missed.
  const notice = takeNotice(call);
  await confirmNoticeIn(call, notice);
  const note = [takeNote(call, "nextPrompt"), notice, await stopNewsFor(call.input, call)].filter(Boolean).join("\n\n");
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

/** A plugin that has tools of its own asks, as it loads, whether to offer them in this folder. */
export const answerLoad = ({ cwd }: HookInput) =>
  placeOf(cwd) || configsBelow(cwd).length > 0 ? allow(undefined) : NO_OPINION;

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
