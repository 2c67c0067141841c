// Claude Code's stream-json output, as far as the chat needs it. Anything else in it is skipped.

import { idField } from "@/lib/platform/fields";
import { parseJson } from "@/lib/platform/json";
import { clip } from "@/lib/platform/text/clip";
import { type Entry, MAX_REPLY_LENGTH, MAX_SUBJECT_LENGTH } from "./report";

export interface Account {
  tokenSource?: string;
  apiKeySource?: string;
  apiProvider?: string;
  subscriptionType?: string;
}

interface Block {
  type: string;
  id?: string;
  name?: string;
  text?: string;
  input?: Record<string, unknown>;
  tool_use_id?: string;
  is_error?: boolean;
  content?: string | { text?: string }[];
}

export interface StreamMessage {
  type: string;
  subtype?: string;
  /** On a message that the client made up for an API error. The result repeats it. */
  error?: string;
  event?: { type: string; delta?: { type?: string; text?: string } };
  message?: { content?: string | Block[] };
  response?: { request_id?: string; response?: { account?: Account } };
  is_error?: boolean;
  result?: string;
  terminal_reason?: string;
  api_error_status?: number;
  error_status?: number;
}

const OWN_TOOLS = "mcp__countersign__";

/** The sign-in counts as personal unless it is certain that no subscription pays for it. */
export function signInOf({ tokenSource, apiKeySource, apiProvider = "firstParty", subscriptionType }: Account) {
  if (apiProvider !== "firstParty") return "api_key";
  if (subscriptionType || (tokenSource !== "none" && tokenSource !== "apiKeyHelper")) return "personal";
  return apiKeySource ? "api_key" : "signed_out";
}

type ToolEntry = Extract<Entry, { kind: "tool" }>;

function withResult(call: ToolEntry, { is_error, content = "" }: Block): ToolEntry {
  const outcome = is_error ? "failed" : "done";
  // The result of a file tool is the file, which stays on this machine.
  if (!call.tool.startsWith(OWN_TOOLS)) return { ...call, outcome };
  const text = typeof content === "string" ? content : content.map((part) => part.text).join("\n");
  if (is_error) return { ...call, outcome, failure: clip(text, MAX_SUBJECT_LENGTH) };
  return { ...call, outcome, reviewId: idField.safeParse(Object(parseJson(text)).id).data };
}

/** Turns one process's messages into the chat's entries. Paths are shown from `folder`, in which it works. */
export class ChatReader {
  #reply: { id: string; text: string } | null = null;
  readonly #calls = new Map<string | undefined, ToolEntry>();

  constructor(
    private readonly folder: string,
    private readonly newId: () => string,
  ) {}

  /** The entries that this message adds or changes. */
  read({ type, event, message, error }: StreamMessage): Entry[] {
    if (event?.delta?.type === "text_delta") return [this.#write(`${this.#reply?.text ?? ""}${event.delta.text}`)];
    if (type === "result") return this.endTurn();
    const blocks = Array.isArray(message?.content) && !error ? message.content : [];
    return blocks.flatMap((block) => {
      if (type !== "assistant" || block.text === undefined) return this.#readCall(block) ?? [];
      // The whole text arrives after its deltas, or alone if the client could not stream.
      const whole = this.#write(block.text);
      this.#reply = null;
      return whole;
    });
  }

  endTurn(): Entry[] {
    this.#reply = null;
    const open = [...this.#calls.values()];
    this.#calls.clear();
    return open.map((call) => ({ ...call, outcome: "failed" }));
  }

  #write(text: string): Entry {
    this.#reply = { id: this.#reply?.id ?? this.newId(), text: clip(text, MAX_REPLY_LENGTH) };
    return { kind: "reply", ...this.#reply };
  }

  #readCall(block: Block): Entry | undefined {
    const { type, id, name = "", input, tool_use_id } = block;
    if (type === "tool_use") {
      const named = [input?.file_path, input?.pattern, input?.title].find((value) => typeof value === "string");
      const subject = named?.replace(`${this.folder}/`, "") ?? "";
      const [tool, text] = [clip(name, MAX_SUBJECT_LENGTH), clip(subject, MAX_SUBJECT_LENGTH)];
      return this.#calls.set(id, { kind: "tool", id: this.newId(), tool, text, outcome: "running" }).get(id);
    }
    const call = type === "tool_result" ? this.#calls.get(tool_use_id) : undefined;
    this.#calls.delete(tool_use_id);
    return call && withResult(call, block);
  }
}
