// Remembers a session's latest prompts and answers on this machine, so that its plan can say what led to it.

import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { entryAt, ignoreErrors, readIfPresent, removeOlderThan, safeFileName } from "@/connector/platform/files";
import type { Checkout } from "@/connector/repositories/checkout";
import { readConfigIfWhole } from "@/connector/repositories/config";
import { configFolder, stateFolderOf } from "@/connector/repositories/connection";
import { asksSomething, questionIn } from "@/lib/agents/messages/asks";
import { isGoAhead, requestFrom, type TrailStep, withoutCourtesies } from "@/lib/agents/request-trail";
import { parseJson } from "@/lib/platform/json";
import { lastItemIn, taskMentionsIn } from "@/lib/reviews/task-mentions";
import type { Inputs } from "@/server/app/api/router-type";
import { maskedText } from "./masked";
import { isWatched } from "./watched";

const KEPT_MS = 7 * 24 * 3_600_000;
const MAX_BYTES = 1_000_000;
const KEPT_STEPS = 10;
/** In characters: far more than a question and any credential before it. */
const MESSAGE_END = 16_000;

/** `shares` is false where the text may never be sent, and so is not kept. */
export interface TrailSession {
  sessionId: string;
  shares: boolean;
}

type Moment = TrailSession & { at: number };

export const trailsFolder = () => join(configFolder(), "trails");
const fileOf = (sessionId: string) => join(trailsFolder(), `${safeFileName(sessionId)}.jsonl`);

const linesOf = (sessionId: string) => readIfPresent(fileOf(sessionId))?.match(/^\{.*\}$/gm) ?? [];

/** A full disk can cut a line short, which must not keep the session's plans from being submitted. */
const stepIn = (line: string) => (parseJson(line) as TrailStep | undefined) ?? [];

/** Hooks run side by side, so each adds its own line. */
function record(sessionId: string, step: TrailStep) {
  const file = fileOf(sessionId);
  mkdirSync(trailsFolder(), { recursive: true, mode: 0o700 });
  if ((entryAt(file, "")?.size ?? 0) > MAX_BYTES) writeFileSync(file, linesOf(sessionId).slice(-KEPT_STEPS).join("\n"));
  // A pattern would take these two for line ends.
  const line = JSON.stringify(step).replace(/[\u2028\u2029]/g, "\\n");
  appendFileSync(file, `\n${line}`, { mode: 0o600 });
}

export async function recordPrompt({ sessionId, at, shares }: Moment, prompt: string) {
  const said = shares ? await maskedText(prompt) : undefined;
  record(sessionId, { type: "prompt", at, said, mentions: taskMentionsIn(prompt), isGoAhead: isGoAhead(prompt) });
}

export async function recordTurnEnd({ sessionId, at, shares }: Moment, message: string) {
  const asks = asksSomething(withoutCourtesies(message));
  // Masks before choosing the question, which could otherwise begin inside a credential.
  const question = asks && shares ? questionIn((await maskedText(message.slice(-MESSAGE_END))).text) : undefined;
  record(sessionId, { type: "turnEnd", at, asks, question, lastItem: lastItemIn(message.slice(-MESSAGE_END)) });
}

export function recordBreak(sessionId: string, at: number, type: "resumed" | "notice") {
  if (linesOf(sessionId).length > 0) record(sessionId, { type, at });
}

export async function recordAnswers({ sessionId, at, shares }: Moment, answers: Record<string, unknown>) {
  // Without the prompt, as from an agent that has no hooks, answers would pose as the whole request.
  if (!shares || linesOf(sessionId).length === 0) return;
  const entries = Object.entries(answers).map(async ([question, answer]) => ({
    ...(await maskedText([answer].flat().join(", "))),
    question: (await maskedText(question)).text,
  }));
  record(sessionId, { type: "answers", at, entries: await Promise.all(entries) });
}

type RequestFields = Pick<Inputs["plan"]["submit"], "request" | "requestIsPrivate" | "taskMentions">;

/** Submits a plan with the session's request, which is then forgotten here. */
export async function withRequest<Receipt>(
  { sessionId, shares }: TrailSession,
  submit: (fields: RequestFields) => Promise<Receipt>,
) {
  const lines = linesOf(sessionId);
  if (lines.length === 0) return submit({});
  const planned: TrailStep = { type: "plan", at: Date.now() };
  const { entries, mentions: taskMentions } = requestFrom(lines.flatMap(stepIn));
  const receipt = await submit({ taskMentions, ...(shares ? { request: entries } : { requestIsPrivate: true }) });
  // A command in a sandbox may not write here.
  ignoreErrors(["EACCES", "EPERM", "EROFS", "ENOSPC"], () => writeFileSync(fileOf(sessionId), JSON.stringify(planned)));
  return receipt;
}

/** For a command or an MCP server that a session has started in the checkout. */
export function trailSessionIn(checkout: Checkout | null, sessionId = ""): TrailSession {
  const config = checkout && readConfigIfWhole(stateFolderOf(checkout));
  const isHere = config && isWatched(config, sessionId);
  return { sessionId: isHere ? sessionId : "", shares: Boolean(isHere && config.setup.shares) };
}

export const forgetOldTrails = () => removeOlderThan(trailsFolder(), KEPT_MS);
