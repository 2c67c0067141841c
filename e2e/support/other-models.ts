// A scripted stand-in, on loopback, for the model APIs of Codex, OpenCode, Copilot CLI and Gemini CLI.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { eventually } from "./eventually";

/** Words that end the turn, or a tool call. Codex takes a string as free-form input, and groups MCP tools by server. */
export type Move = string | { tool: string; input: object | string; namespace?: string };

export interface Heard {
  /** All text that was added since the model last spoke. */
  news: string;
  /** All text of the request. */
  text: string;
}

export type Step = Move | ((heard: Heard) => Move | Promise<Move>);

const textIn = (value: unknown): string =>
  typeof value === "string"
    ? value
    : value && typeof value === "object"
      ? Object.values(value).map(textIn).join("\n")
      : "";

function responsesItem(move: Move, id: string) {
  if (typeof move === "string")
    return { type: "message", role: "assistant", id, content: [{ type: "output_text", text: move }] };
  const { tool: name, input, namespace } = move;
  return typeof input === "string"
    ? { type: "custom_tool_call", call_id: id, name, input }
    : { type: "function_call", call_id: id, name, namespace, arguments: JSON.stringify(input) };
}

function chatChunks(move: Move, id: string) {
  const speaks = typeof move === "string";
  const call = speaks || {
    index: 0,
    id,
    type: "function",
    function: { name: move.tool, arguments: JSON.stringify(move.input) },
  };
  return [
    { delta: { role: "assistant", ...(speaks ? { content: move } : { tool_calls: [call] }) } },
    { delta: {}, finish_reason: speaks ? "stop" : "tool_calls" },
  ].map((choice) => ({ id, object: "chat.completion.chunk", choices: [{ index: 0, ...choice }] }));
}

/** By the end of the request's path: the field that holds the conversation, and the events that answer with a move. */
const APIS = {
  "/responses": {
    field: "input",
    answer: (move: Move, id: string) => [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", item: responsesItem(move, id) },
      { type: "response.completed", response: { id } },
    ],
  },
  "/chat/completions": { field: "messages", answer: (move: Move, id: string) => [...chatChunks(move, id), "[DONE]"] },
  ":streamGenerateContent": {
    field: "contents",
    answer(move: Move) {
      const part = typeof move === "string" ? { text: move } : { functionCall: { name: move.tool, args: move.input } };
      return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
    },
  },
};

const isModels = ({ role, type = "" }) => role === "assistant" || role === "model" || type.endsWith("_call");

/** Such as naming the session. Codex offers its tools even then, but asks for JSON. */
const isHousekeeping = (body) => !(body.tools?.length || body.input?.some(({ tools }) => tools)) || body.text?.format;

/** Each turn takes the next step from `script`, which a test may add to. When it is empty the model says "Done." */
export async function startOtherModel(steps: Step[] = []) {
  const script = [...steps];
  const requests: Heard[] = [];

  async function moveFor(body, conversation): Promise<Move> {
    if (isHousekeeping(body)) return "OK";
    const heard = { news: textIn(conversation.slice(conversation.findLastIndex(isModels) + 1)), text: textIn(body) };
    requests.push(heard);
    const step = script.shift() ?? "Done.";
    return typeof step === "function" ? step(heard) : step;
  }

  const server = createServer(async (request, response) => {
    const path = request.url?.split("?")[0] ?? "";
    const [, api] = Object.entries(APIS).find(([end]) => path.endsWith(end)) ?? [];
    if (!api || request.method !== "POST") return response.writeHead(404).end();
    try {
      const body = await json(request);
      const events = api.answer(await moveFor(body, body[api.field]), `turn_${randomUUID()}`);
      response.setHeader("content-type", "text/event-stream");
      response.end(events.map((event) => `data: ${event === "[DONE]" ? event : JSON.stringify(event)}\n\n`).join(""));
    } catch (error) {
      // The clients would retry a 500 at length.
      response.writeHead(400).end(`${error}`);
    }
  });
  // As the clients' proxy, it refuses all that is meant for another host.
  server.on("connect", (_, socket) => socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n"));
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    script,
    requests,
    /** Resolves with the news, once the model has been given this text. */
    hears: (text: string) => eventually(() => requests.find(({ news }) => news.includes(text))?.news ?? false),
    close: () => server.close().closeAllConnections(),
  };
}
