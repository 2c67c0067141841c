// MCP over streamable HTTP. It is stateless, so any server on the database can answer any request.
import type { IncomingMessage, ServerResponse } from "node:http";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CancelledNotificationSchema, isInitializeRequest, isJSONRPCRequest } from "@modelcontextprotocol/sdk/types.js";
import { createTRPCClient, unstable_localLink } from "@trpc/client";
import { clientNameOf } from "@/lib/agents/sessions/session";
import { Refusal } from "@/lib/platform/refusal";
import { requireCaller } from "@/server/identity/auth/permissions";
import type { RequestContext } from "@/server/platform/context";
import { newId } from "@/server/platform/ids";
import type { Io } from "@/server/platform/realtime/io";
import { appRouter } from "../api/router";
import { readBody } from "../http/body";
import { createMcpServer } from "./server";
import { TOOLS } from "./tools";

const SESSION_HEADER = "mcp-session-id";
const sessionIdOf = (header: string) => `mcp:${header}`;

/**
 * A cancellation arrives as a separate request. It ends the call, so that a decision is not marked as delivered when
 * nobody received it.
 */
function handleCancellation(io: Io, message: unknown, session: string, response: ServerResponse) {
  const cancelled = CancelledNotificationSchema.safeParse(message).data;
  if (cancelled) {
    const call = `${session}/${cancelled.params.requestId}`;
    io.serverSideEmit("cancel", call);
    for (const cancel of io.sockets.listeners("cancel")) cancel(call);
  }
  if (!isJSONRPCRequest(message)) return;
  const cancel = (call: string) => call === `${session}/${message.id}` && response.destroy();
  io.sockets.setMaxListeners(0).on("cancel", cancel);
  response.on("close", () => io.sockets.off("cancel", cancel));
}

function parseMessage(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    throw new Refusal("invalid", "The body is not JSON.");
  }
}

export async function serveMcp(request: IncomingMessage, response: ServerResponse, context: RequestContext) {
  const { tokenId } = requireCaller(context.actor, ["agent"]);
  const api = createTRPCClient<typeof appRouter>({
    links: [unstable_localLink({ router: appRouter, createContext: async () => context })],
  });
  // Clients send this header back, which is all that is needed to tell their sessions apart.
  const session = request.headers[SESSION_HEADER]?.toString().slice(0, 100);
  // A viewer's agent may read, and has no session.
  const report = (id: string, event: "called" | "ended", client?: string) =>
    api.session.report.mutate({ sessionId: sessionIdOf(id), event, client }).catch(() => {});
  if (request.method === "DELETE" && session) return report(session, "ended").then(() => response.end());
  if (request.method !== "POST") return response.writeHead(405, { allow: "POST, DELETE" }).end();
  const message = parseMessage(await readBody(request, context));

  if (isInitializeRequest(message)) {
    const id = newId();
    response.setHeader(SESSION_HEADER, id);
    await report(id, "called", clientNameOf(message.params.clientInfo));
  } else if (session) handleCancellation(context.app.io, message, `${tokenId}/${session}`, response);

  const server = createMcpServer(TOOLS, (signal) => {
    if (session) response.on("close", () => report(session, "called"));
    return { api, signal, source: { sessionId: session && sessionIdOf(session) } };
  });
  const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
  response.on("close", () => server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response, message);
}
