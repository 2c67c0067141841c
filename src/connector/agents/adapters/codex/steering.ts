// Reaches a running session of Codex from the connector.
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram } from "../../claude-program";
import type { Watched } from "../../sessions/watched";
import type { ClientAdapter } from "../adapter";
import { joinDaemon, startServer, talkOver } from "./app-server";
import { codexFolder } from "./config";

interface Thread {
  status: { type: string; activeFlags?: string[] };
  model: string;
  reasoningEffort: string | null;
}

const LOOK_EVERY_MS = 100;

/** The session's own folder, which may differ from the connector's. */
const homeOf = ({ transcript = "" }: Watched) => /^(.+)\/sessions\//.exec(transcript)?.[1] ?? codexFolder();

/** The daemon takes a queued message once the turn has ended. A session with a process of its own looks every 10 s. */
export const send: ClientAdapter["send"] = async (session, { id, text }, { setup }) => {
  const program = findProgram("codex", setup.path, { outside: setup.root });
  const env = { ...process.env, PATH: setup.path, CODEX_HOME: homeOf(session) };
  const daemon = await joinDaemon(env.CODEX_HOME);
  const channel = daemon ?? (program && startServer(program, env));
  if (!channel) throw new Error("A message was not delivered, because `codex` is not on the PATH.");
  const threadId = session.sessionId;
  const message = { threadId, input: [{ type: "text", text }], clientUserMessageId: id };
  await talkOver(channel, async (ask) => {
    const { queuedSubmission } = await ask<{ queuedSubmission?: { id: string } }>("thread/queue/add", message);
    // After Esc or a stop the queue stands still. This fails if a turn is running, or the message has been taken.
    if (daemon && queuedSubmission)
      await ask("thread/queue/start", { threadId, queuedSubmissionId: queuedSubmission.id }).catch(() => {});
  });
};

/** Only the daemon can take a session out of plan mode. */
export const startWork: ClientAdapter["startWork"] = async (session, text, isStillDue) => {
  const channel = await joinDaemon(homeOf(session));
  if (!channel) return;
  const threadId = session.sessionId;
  await talkOver(channel, async (ask) => {
    // The hook that brought the approval is still ending the turn.
    for (; isStillDue(); await sleep(LOOK_EVERY_MS)) {
      const { status, model, reasoningEffort } = (await ask<{ thread: Thread }>("thread/read", { threadId })).thread;
      if (status.type === "active") continue;
      const collaborationMode = { mode: "default", settings: { model, reasoning_effort: reasoningEffort } };
      if (status.type === "idle")
        await ask("turn/start", { threadId, input: [{ type: "text", text }], collaborationMode });
      return;
    }
  });
};

/** Only the daemon can end a turn. Without it, the hooks go on refusing each call. */
export const endTurn: ClientAdapter["endTurn"] = async (session, { onlyInDialog }) => {
  const channel = await joinDaemon(homeOf(session));
  if (!channel) return;
  const threadId = session.sessionId;
  await talkOver(channel, async (ask) => {
    const { status } = (await ask<{ thread: Thread }>("thread/read", { threadId })).thread;
    if (status.type !== "active" || (onlyInDialog && !status.activeFlags?.includes("waitingOnApproval"))) return;
    const latest = { threadId, limit: 1, sortDirection: "desc" };
    const [turn] = (await ask<{ data: { id: string }[] }>("thread/turns/list", latest)).data;
    if (turn) await ask("turn/interrupt", { threadId, turnId: turn.id });
  });
};
