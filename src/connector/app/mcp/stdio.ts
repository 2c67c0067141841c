// The stdio MCP server runs in a checkout, so it needs no token in the agent's settings and knows the worktree.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { recordAnswers, trailSessionIn } from "@/connector/agents/sessions/trail";
import { submitPlan } from "@/connector/agents/submit-plan";
import { refreshWriteGateOf } from "@/connector/agents/write-gate/refresh";
import { findCheckout } from "@/connector/repositories/checkout";
import { createRepeatSafeClient } from "@/connector/repositories/client";
import { findConnection, requireConnection } from "@/connector/repositories/connection";
import { clientNameOf } from "@/lib/agents/sessions/session";
import { pathOf, WORKBENCH_FILES } from "@/lib/state-files/workbench/schema";
import type { Tool, ToolContext } from "@/server/app/api/router-type";
import { assureTool } from "./assure-tool";
import { resultTool } from "./result-tool";
import { withRetries } from "./retries";
import { mcpSession } from "./session";
import { STATE_TOOLS } from "./state-tools";

export async function serveUntilLeft(server: Server) {
  await server.connect(new StdioServerTransport());
  await Promise.race([once(process.stdin, "end"), once(process, "SIGTERM"), once(process, "SIGINT")]);
  await server.close();
}

export async function serveOverStdio(
  tools: Tool[],
  createServer: (tools: Tool[], contextFor: (signal: AbortSignal, meta?: object) => Promise<ToolContext>) => Server,
) {
  const session = mcpSession();
  const start = findCheckout();
  const isConnected = findConnection(start) !== null;
  const hasWorkbench = start && WORKBENCH_FILES.some((file) => existsSync(join(start.worktree, pathOf(file))));
  const offered = [
    ...(isConnected
      ? [...tools.map((tool) => withRetries(tool, () => session.longestWaitMs(clientName()))), assureTool, resultTool]
      : []),
    ...(isConnected || hasWorkbench ? STATE_TOOLS : []),
  ];
  // Read on each call, since the branch or the token may have changed.
  const server = createServer(offered, async (signal, meta) => {
    const checkout = findCheckout();
    const { sessionId: namedId } = Object(meta);
    const sessionId = await session.use(clientName(), typeof namedId === "string" ? namedId : undefined);
    const trail = trailSessionIn(checkout, sessionId);
    const client = () => createRepeatSafeClient(requireConnection(checkout));
    return {
      signal,
      source: { sessionId, target: checkout?.target },
      submitPlan: (plan) => submitPlan({ client: client(), checkout, session: trail }, plan),
      recordAnswers: (answers) => recordAnswers({ ...trail, at: Date.now() }, answers),
      holdWrites: () => refreshWriteGateOf(checkout),
      readBases: checkout
        ? async (files) => (await import("@/connector/harness/change-sets/draft")).draftIn(checkout, files)
        : undefined,
      get api() {
        return client();
      },
    };
  });
  const clientName = (): string => clientNameOf(server.getClientVersion());
  server.oninitialized = () => void session.begin(clientName()).catch(() => {});
  await serveUntilLeft(server);
  await session.end().catch(() => {});
}
