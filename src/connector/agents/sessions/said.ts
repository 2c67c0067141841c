// What a turn's start or end tells the server beyond the session's status.
import { loadMasking } from "@/connector/platform/mask";
import { asksSomething } from "@/lib/agents/messages/asks";
import { cutToLimit } from "@/lib/agents/messages/message";
import { START_WORK } from "@/lib/agents/messages/words";
import { LIMITS } from "@/lib/platform/limits";
import type { Call } from "../hook/call";
import { readNote, saveNote } from "../hook/notes";
import { recognize } from "../mailbox/mailbox";
import { placeOf } from "../routing/place";
import { lastKeyPressAt } from "./processes";
import type { SessionReport } from "./reports";

const AT_TERMINAL_MS = 60_000;
/** Claude Code passes its own news to the model as prompts. */
const NOT_TYPED = /^<task-notification>/;

/** A session that started elsewhere may speak of other repositories, so it shares nothing here. */
export function sharesText({ config, input }: Call): boolean {
  return Boolean(config.setup.shares) && placeOf(input.project_folder ?? input.cwd)?.config.folder === config.folder;
}

/** Masks before the final cut, which could otherwise leave half a credential unrecognised. */
async function masked(call: Call, text?: string) {
  if (!text?.trim() || !sharesText(call)) return undefined;
  const { redactCredentials } = await loadMasking();
  const start = text.slice(0, 2 * LIMITS.message);
  const kept = cutToLimit(redactCredentials(start));
  return { ...kept, isCut: kept.isCut || start.length < text.length };
}

async function isWatched(call: Call) {
  const isRecent = (at: number) => at > call.at - AT_TERMINAL_MS;
  return isRecent(readNote(call, "typedAt") ?? 0) || isRecent(await lastKeyPressAt(process.ppid));
}

export async function whatWasSaid(call: Call, event: SessionReport["event"]): Promise<Partial<SessionReport>> {
  const { session_id, prompt = "", last_assistant_message: message, error } = call.input;
  if (event === "prompted") {
    if (
      recognize(session_id, prompt, call.at, call.input.make && "delivered") ||
      NOT_TYPED.test(prompt) ||
      prompt === START_WORK
    )
      return {};
    saveNote(call, "typedAt", call.at);
    return { said: await masked(call, prompt) };
  }
  if (event === "failed") return { said: await masked(call, message || error), isWatched: await isWatched(call) };
  if (event !== "stopped") return {};
  const asks = asksSomething(message ?? "");
  const isBusy = call.input.background_tasks?.some(({ type, status }) => type === "subagent" && status === "running");
  return { said: await masked(call, message), asks, isBusy, isWatched: asks && (await isWatched(call)) };
}
