// Runs inside OpenCode. It starts the hooks that other clients start themselves, and does what they answer.
import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFile, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Gist } from "../../hook/protocol";
import { ACTIVE, LETTER, type Letter, MOD_IS_LISTENING, PROGRESS, type Progress, STOP } from "../../mailbox/names";
import type { Event } from "./event";

/** The installed copy of this file starts with its value. */
declare const COUNTERSIGN: {
  commands: Record<"session" | "gated" | "prompts" | "mcp", [string, ...string[]]>;
  checkouts: string;
  mailboxes: string;
};

type Call = (request: object) => Promise<{ data?: { parentID?: string }; error?: unknown }>;
interface Context {
  directory: string;
  client: { session: Record<"get" | "prompt" | "promptAsync" | "abort", Call>; _client: { post: Call } };
}
interface Part {
  id: string;
  type: string;
  text?: string;
  synthetic?: boolean;
  time?: { end?: number };
}
interface Message {
  id: string;
  agent: string;
  model: object;
}
interface ToolCall {
  tool: string;
  sessionID: string;
  callID: string;
}
interface News {
  id: string;
  sessionID: string;
  requestID: string;
  part?: Part;
  error?: { name: string; data?: { message?: string } };
  permission: string;
  patterns?: string[];
  tool?: { callID: string };
}

/** A main session that has had a prompt in this process. */
interface Session extends Omit<Message, "id"> {
  /** How the running turn will be reported if it ends now. */
  ending?: Pick<Event, "name" | "text">;
  /** Its open permission dialogs, and the stops that they have been checked against. */
  dialogs: Set<string>;
  stops: Set<string>;
}

const LOOK_EVERY_MS = 100;
const PLAN_ADVICE = "When your plan is ready, call submit_plan with all of it. Your team reviews it there.";
const BUILD = "Carry out the approved plan.";
const NOT_REVIEWED = "This plan was not sent for review, as it is for no connected repository. Ask the user about it.";

function namesIn(folder: string) {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

const isMarked = (marker: string) =>
  namesIn(COUNTERSIGN.checkouts).some((name) => existsSync(join(COUNTERSIGN.checkouts, name, marker)));

/** Rejects if the hook fails. */
function runHook(job: "session" | "gated" | "prompts", event: Event, signal?: AbortSignal) {
  return new Promise<Gist>((resolve, reject) => {
    const [command, ...args] = COUNTERSIGN.commands[job];
    const child = spawn(command, args, { cwd: event.directory, signal, stdio: ["pipe", "pipe", "ignore"] });
    const chunks: Buffer[] = [];
    const fail = () => reject(new Error("Countersign's hook failed, so this is not allowed. Tell the user."));
    child.stdout.on("data", (chunk) => chunks.push(chunk));
    child.stdin.on("error", () => {}).end(JSON.stringify(event));
    child.on("error", fail).on("close", (code) => {
      try {
        if (code === 0) resolve(JSON.parse(Buffer.concat(chunks).toString() || "{}"));
      } finally {
        fail();
      }
    });
  });
}

export async function Countersign({ client, directory }: Context) {
  const sessions = new Map<string, Session>();
  const created = new Set<string>();
  const roots = new Map<string, string>();
  /** By session and call, as some models number their calls from 0 in each session. */
  const calls = new Map<string, Pick<Event, "tool" | "args">>();
  const reports = new Set<Promise<unknown>>();

  async function rootOf(id: string): Promise<string> {
    if (!roots.has(id)) {
      const parent = (await client.session.get({ path: { id } })).data?.parentID;
      roots.set(id, parent ? await rootOf(parent) : id);
    }
    return roots.get(id) ?? id;
  }

  async function eventIn(id: string, fields: Omit<Event, "session" | "directory">): Promise<Event> {
    const session = await rootOf(id);
    return { ...fields, directory, session, subagent: session === id ? undefined : id };
  }

  /** For an event that holds nothing, where a failure must not disturb the session. */
  const report = (event: Event) => runHook("session", event).catch((): Gist => ({}));

  /** A prompt would otherwise go to OpenCode's default agent and model. */
  function promptFor(id: string, part: Partial<Part>, changes?: object) {
    const { agent, model } = sessions.get(id) ?? {};
    return { path: { id }, body: { agent, model, parts: [{ type: "text", ...part }], ...changes } };
  }

  // The public client cannot give a refusal its reason.
  const answerDialog = (id: string, reply: "once" | "reject", message?: string) =>
    client._client.post({ url: `/permission/${id}/reply`, body: { reply, message } });

  /** OpenCode itself says only that the turn was interrupted. */
  function endTurn({ session }: Event, message?: string) {
    client.session.abort({ path: { id: session } }).catch(() => {});
    client._client.post({ url: "/tui/show-toast", body: { message, variant: "warning" } }).catch(() => {});
  }

  async function onPermission({ id, sessionID, permission, patterns = [], tool }: News) {
    const call = calls.get(`${sessionID} ${tool?.callID}`);
    const asksFor = call && ["bash", "edit"].includes(permission) ? undefined : `${permission}: ${patterns.join(", ")}`;
    const event = await eventIn(sessionID, { name: "permission", tool: permission, ...call, asksFor });
    sessions.get(event.session)?.dialogs.add(id);
    if (!isMarked("prompts")) return;
    const { refusal, isAllowed } = await report(event);
    if (refusal || isAllowed) await answerDialog(id, refusal ? "reject" : "once", refusal);
  }

  function onIdle(id: string, session: Session) {
    if (!session.ending) return;
    const reporting = report({ ...session.ending, directory, session: id }).finally(() => reports.delete(reporting));
    reports.add(reporting);
    session.ending = undefined;
    session.dialogs.clear();
    if (![...sessions.values()].some(({ ending }) => ending)) calls.clear();
  }

  async function lookInMailbox(id: string, { dialogs, stops }: Session) {
    const mailbox = join(COUNTERSIGN.mailboxes, id);
    if (!existsSync(mailbox)) return;
    const names = namesIn(mailbox);
    if (!names.includes(MOD_IS_LISTENING)) writeFileSync(join(mailbox, MOD_IS_LISTENING), "");
    // A call that waits in a dialog has already passed the hook that would refuse it.
    for (const stop of names.filter((name) => name.startsWith(STOP) && !stops.has(name))) {
      stops.add(stop);
      for (const dialog of dialogs)
        await answerDialog(dialog, "reject", "A person has stopped this agent in Countersign.");
    }
    const name = names.find((each) => each.endsWith(LETTER) && !names.includes(each + PROGRESS));
    if (!name) return;
    const { text } = JSON.parse(readFileSync(join(mailbox, name), "utf8")) as Letter;
    const mark = (progress: Progress) => writeFileSync(join(mailbox, name + PROGRESS), `${progress} ${Date.now()}`);
    mark("taken");
    if ((await client.session.promptAsync(promptFor(id, { text })).catch((error) => ({ error }))).error)
      mark("refused");
  }

  let isLooking = false;
  const looking = setInterval(async () => {
    if (isLooking) return;
    isLooking = true;
    for (const [id, session] of sessions) await lookInMailbox(id, session).catch(() => {});
    isLooking = false;
  }, LOOK_EVERY_MS).unref();

  const { isAllowed: takesPlans } = await report({ name: "load", directory, session: "" });

  const submit_plan = {
    description:
      "Submit your plan for the team's approval, and wait for the decision. Start the work only once it is approved. After a request for changes, submit the revised plan in the same way.",
    args: { plan: { type: "string", description: "The whole plan, in Markdown, beginning with a heading." } },
    async execute({ plan }: { plan: string }, call: { sessionID: string; agent: string; abort: AbortSignal }) {
      const event = await eventIn(call.sessionID, { name: "plan", text: plan });
      const { refusal, endsTurn, context } = await runHook("session", event, call.abort);
      if (endsTurn) endTurn(event, refusal);
      if (refusal || !context) return refusal ?? NOT_REVIEWED;
      const leaving = promptFor(call.sessionID, { text: BUILD, synthetic: true }, { agent: "build", noReply: true });
      if (call.agent === "plan") await client.session.prompt(leaving);
      return context;
    },
  };

  return {
    tool: takesPlans ? { submit_plan } : {},

    config(config: { mcp?: object }) {
      if (takesPlans) config.mcp = { countersign: { type: "local", command: COUNTERSIGN.commands.mcp }, ...config.mcp };
    },

    async "chat.message"(
      { sessionID }: { sessionID: string },
      { message, parts }: { message: Message; parts: Part[] },
    ) {
      if ((await rootOf(sessionID)) !== sessionID) return;
      const known = sessions.get(sessionID);
      const session = { dialogs: new Set<string>(), stops: new Set<string>(), ...known };
      sessions.set(sessionID, Object.assign(known ?? session, { agent: message.agent, model: message.model }));
      const typed = parts.filter(({ type, synthetic }) => type === "text" && !synthetic);
      if (known?.ending && typed.length === 0) return;
      const start = known ? undefined : created.has(sessionID) ? "startup" : "resume";
      const text = typed.map((part) => part.text).join("\n");
      const { refusal, context } = await report({ name: "prompt", directory, session: sessionID, start, text });
      if (refusal) throw new Error(refusal);
      Object.assign(sessions.get(sessionID) ?? {}, { ending: { name: "idle" } });
      const added = [context, takesPlans && message.agent === "plan" && PLAN_ADVICE].filter(Boolean).join("\n\n");
      const ids = { id: `${parts.at(-1)?.id ?? `prt_${message.id}`}c`, sessionID, messageID: message.id };
      if (added) parts.push({ ...ids, type: "text", text: added, synthetic: true });
    },

    async "tool.execute.before"({ tool, sessionID, callID }: ToolCall, { args }: Pick<Event, "args">) {
      calls.set(`${sessionID} ${callID}`, { tool, args });
      if (!isMarked("gated")) return;
      const event = await eventIn(sessionID, { name: "tool", tool, args });
      const { refusal, endsTurn } = await runHook("gated", event);
      if (endsTurn) endTurn(event, refusal);
      if (refusal) throw new Error(refusal);
    },

    async "tool.execute.after"({ tool, sessionID, callID }: ToolCall, result?: { output?: string }) {
      calls.delete(`${sessionID} ${callID}`);
      // An MCP tool's result has another form.
      if (typeof result?.output !== "string" || !isMarked("prompts")) return;
      const event = await eventIn(sessionID, { name: "ran", tool });
      const { context } = await runHook("prompts", event).catch((): Gist => ({}));
      if (context) result.output += `\n\n${context}`;
    },

    event({ event: { type, properties: news } }: { event: { type: string; properties: News } }) {
      if (type === "session.created") created.add(news.sessionID);
      if (type === "permission.asked") onPermission(news).catch(() => {});
      const id = roots.get(news.sessionID) ?? "";
      const session = sessions.get(id);
      if (!session) return;
      if (type === "permission.replied") session.dialogs.delete(news.requestID);
      // It has no mailbox outside a connected checkout.
      if (type === "session.status") writeFile(join(COUNTERSIGN.mailboxes, id, ACTIVE), "", () => {});
      if (id !== news.sessionID || !session.ending) return;
      const { part, error } = news;
      if (part?.type === "text" && part.time?.end && session.ending.name !== "abort")
        session.ending = { name: "idle", text: part.text };
      if (type === "session.error" && error)
        session.ending = { name: error.name === "MessageAbortedError" ? "abort" : "error", text: error.data?.message };
      if (type === "session.idle") onIdle(id, session);
    },

    async dispose() {
      clearInterval(looking);
      await Promise.all(reports);
      await Promise.all([...sessions.keys()].map((session) => report({ name: "end", directory, session })));
    },
  };
}
