// What a turn's start or end tells the server beyond the session's status.
import { asksSomething } from "@/lib/agents/messages/asks";
import { START_WORK } from "@/lib/agents/messages/words";
import type { Call } from "../hook/call";
import { readNote, saveNote } from "../hook/notes";
import { recognize } from "../mailbox/mailbox";
import { placeOf } from "../routing/place";
import { maskedText } from "./masked";
import { lastKeyPressAt } from "./processes";
import type { SessionReport } from "./reports";

const AT_TERMINAL_MS = 60_000;
/** Claude Code passes its own news to the model as prompts, and the connector starts Codex with one. */
export const NOT_TYPED = new RegExp(`^(?:<task-notification>|${START_WORK}$)`);

/** A session that started elsewhere may speak of other repositories, so it shares nothing here. */
export function sharesText({ config, input }: Call): boolean {
  return Boolean(config.setup.shares) && placeOf(input.project_folder ?? input.cwd)?.config.folder === config.folder;
}

const masked = (call: Call, text?: string) => (text?.trim() && sharesText(call) ? maskedText(text) : undefined);

async function isWatched(call: Call) {
  const isRecent = (at: number) => at > call.at - AT_TERMINAL_MS;
  return isRecent(readNote(call, "typedAt") ?? 0) || isRecent(await lastKeyPressAt(process.ppid));
}

export async function whatWasSaid(call: Call, event: SessionReport["event"]): Promise<Partial<SessionReport>> {
  const { session_id, prompt = "", last_assistant_message: message, error } = call.input;
  if (event === "prompted") {
    if (recognize(session_id, prompt, call.at, call.input.make && "delivered") || NOT_TYPED.test(prompt)) return {};
    saveNote(call, "typedAt", call.at);
    return { said: await masked(call, prompt) };
  }
  if (event === "failed") return { said: await masked(call, message || error), isWatched: await isWatched(call) };
  if (event !== "stopped") return {};
  const asks = asksSomething(message ?? "");
  const isBusy = call.input.background_tasks?.some(({ type, status }) => type === "subagent" && status === "running");
  return { said: await masked(call, message), asks, isBusy, isWatched: asks && (await isWatched(call)) };
}
