// A scripted stand-in for the Anthropic Messages API, on loopback. The real `claude` talks to it, so a test decides
// what the model does and can check what the model was told.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

interface Block {
  type?: string;
  role?: string;
  text?: string;
  content?: Content;
  is_error?: boolean;
}
type Content = string | Block | Block[] | undefined;

interface RequestBody {
  model: string;
  stream?: boolean;
  system?: Content;
  messages: Block[];
  tools?: { name: string }[];
}

export interface ModelRequest {
  toolNames: string[];
  system: string;
  /** The whole conversation as plain text. */
  text: string;
  /** Only what was added since the model last spoke. */
  news: string;
  toolResults: { text: string; isError: boolean }[];
}

/** Words that end the turn, or a tool call. */
export type Move = string | { tool: string; input?: object };

/** Thrown by a step, it answers as the API does to a key that it does not accept. */
export const REJECTED_KEY = new Error("invalid x-api-key");

/** One model turn. A function decides on the spot, and stalls the turn for as long as it takes. */
export type Step = Move | ((request: ModelRequest) => Move | Promise<Move>);

function textOf(content: Content): string {
  if (!content || typeof content === "string") return content ?? "";
  return Array.isArray(content) ? content.map(textOf).join("\n") : textOf(content.text ?? content.content);
}

function describe({ messages, system, tools = [] }: RequestBody): ModelRequest {
  const recent = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
  const blocks = recent.flatMap(({ content }) => (Array.isArray(content) ? content : []));
  return {
    toolNames: tools.map(({ name }) => name),
    system: textOf(system),
    text: textOf(messages),
    news: textOf(recent),
    toolResults: blocks
      .filter(({ type }) => type === "tool_result")
      .map((block) => ({ text: textOf(block.content), isError: block.is_error === true })),
  };
}

const newId = (prefix: string) => `${prefix}_${randomUUID().replaceAll("-", "")}`;

function sendJson(response: ServerResponse, status: number, value: object) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

function sendMove(response: ServerResponse, move: Move, { model, stream }: RequestBody) {
  const speaks = typeof move === "string";
  const usage = { input_tokens: 10, output_tokens: 10 };
  const message = { id: newId("msg"), type: "message", role: "assistant", model, usage };
  const stop_reason = speaks ? "end_turn" : "tool_use";
  const block = speaks
    ? { type: "text", text: move }
    : { type: "tool_use", id: newId("toolu"), name: move.tool, input: move.input ?? {} };
  if (!stream) return sendJson(response, 200, { ...message, content: [block], stop_reason });

  const emit = (type: string, fields = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  const delta = speaks
    ? { type: "text_delta", text: move }
    : { type: "input_json_delta", partial_json: JSON.stringify(block.input) };
  response.writeHead(200, { "content-type": "text/event-stream" });
  emit("message_start", { message: { ...message, content: [], stop_reason: null } });
  emit("content_block_start", { index: 0, content_block: { ...block, ...(speaks ? { text: "" } : { input: {} }) } });
  emit("content_block_delta", { index: 0, delta });
  emit("content_block_stop", { index: 0 });
  emit("message_delta", { delta: { stop_reason }, usage });
  emit("message_stop");
  response.end();
}

/** Each turn takes the next step from `script`, which a test may add to. When it is empty the model says "Done." */
export async function startModel(steps: Step[] = []) {
  const script = [...steps];
  const requests: ModelRequest[] = [];

  async function moveFor(request: ModelRequest): Promise<Move> {
    // A request without tools is the client's housekeeping, such as naming the session.
    if (request.toolNames.length === 0) return "OK";
    requests.push(request);
    const step = script.shift() ?? "Done.";
    return typeof step === "function" ? step(request) : step;
  }

  const server = createServer(async (request, response) => {
    try {
      const path = request.url?.split("?")[0];
      if (path === "/v1/messages/count_tokens") return sendJson(response, 200, { input_tokens: 10 });
      if (path !== "/v1/messages") return sendJson(response, 404, {});
      const body = (await json(request)) as RequestBody;
      sendMove(response, await moveFor(describe(body)), body);
    } catch (error) {
      if (error === REJECTED_KEY)
        return sendJson(response, 401, { type: "error", error: { type: "authentication_error", message: `${error}` } });
      // 400, because the client would retry a 500 at length.
      sendJson(response, 400, { type: "error", error: { type: "invalid_request_error", message: String(error) } });
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    script,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}

/** The file in which a model in plan mode was told to write its plan. */
export function planFileOf({ text }: ModelRequest): string {
  const path = text.match(/\/\S*\/plans\/[\w-]+\.md/g)?.at(-1);
  if (!path) throw new Error("No plan file was named. Is the session in plan mode?");
  return path;
}

/** The two turns in which a model presents a plan. */
export const presentPlan = (content: string): Step[] => [
  (request) => ({ tool: "Write", input: { file_path: planFileOf(request), content } }),
  { tool: "ExitPlanMode" },
];
