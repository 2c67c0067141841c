// MCP over streamable HTTP. Each request stands alone, so any server on the database can answer it.
import type { IncomingMessage, ServerResponse } from "node:http";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CancelledNotificationSchema, isJSONRPCRequest } from "@modelcontextprotocol/sdk/types.js";
import { createTRPCClient, unstable_localLink } from "@trpc/client";
import { Refusal } from "@/lib/refusal";
import { appRouter } from "../api/router";
import type { RequestContext } from "../api/trpc";
import { requireCaller } from "../auth/permissions";
import { readBody } from "../http/body";
import { newId } from "../ids";
import type { Io } from "../realtime/io";
import { createMcpServer } from "./server";
import { TOOLS } from "./tools";

const SESSION_HEADER = "mcp-session-id";

/** A cancellation comes as a request of its own. Ending the call keeps a decision from counting as delivered to nobody. */
function followCancellation(io: Io, message: unknown, session: string, response: ServerResponse) {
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
  if (request.method !== "POST") return response.writeHead(405, { allow: "POST" }).end();
  const message = parseMessage(await readBody(request, context));

  // Clients send this header back, which is all that is needed to tell their sessions apart.
  const session = request.headers[SESSION_HEADER]?.toString().slice(0, 100);
  if (!session) response.setHeader(SESSION_HEADER, newId());
  else followCancellation(context.app.io, message, `${tokenId}/${session}`, response);

  const api = createTRPCClient<typeof appRouter>({
    links: [unstable_localLink({ router: appRouter, createContext: async () => context })],
  });
  const server = createMcpServer(TOOLS, (signal) => ({
    api,
    signal,
    source: { sessionId: session && `mcp:${session}` },
  }));
  const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
  response.on("close", () => server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response, message);
}
