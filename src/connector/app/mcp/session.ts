import { randomUUID } from "node:crypto";
import { CLIENT_ADAPTERS } from "@/connector/agents/adapters/client-adapters";
import { ensureDaemon } from "@/connector/agents/daemon/control";
import { forgetSession, hookedSessionOfParent, isWatched, watchSession } from "@/connector/agents/sessions/watched";
import { findCheckout } from "@/connector/repositories/checkout";
import { createClient } from "@/connector/repositories/client";
import { hasHooks, readConfig } from "@/connector/repositories/config";
import { findConnection, stateFolderOf } from "@/connector/repositories/connection";
import { identify } from "@/connector/repositories/identify";
import { DEFAULT_WAIT_MS } from "@/connector/reviews/wait";
import { makeOfClient } from "@/lib/agents/makes";
import { HEARTBEAT_INTERVAL_MS } from "@/lib/agents/sessions/session";

const REPORT_MS = 2_000;
const BEFORE_TIMEOUT_MS = 15_000;

/** The agent session behind an MCP server's standard input. It is reported here unless its hooks do that. */
export function mcpSession() {
  const ownId = `mcp:${randomUUID()}`;
  const start = findCheckout();
  const config = start && readConfig(stateFolderOf(start));
  let reportedAt = 0;
  let isInUse = false;

  async function report(event: "called" | "ended", client?: string) {
    const checkout = findCheckout();
    const connection = findConnection(checkout);
    if (!connection) return;
    const target = checkout && event === "called" ? await identify(checkout) : checkout?.target;
    await createClient(connection).session.report.mutate(
      { sessionId: ownId, target, event, client },
      { signal: AbortSignal.timeout(REPORT_MS) },
    );
    reportedAt = Date.now();
  }

  /**
   * Returns the session's id. Reports the session first, so that the board can show it as waiting. A client whose
   * sessions share a process gives `namedId`.
   */
  async function use(client: string, namedId?: string) {
    const hooked = config && (namedId ? isWatched(config, namedId) && namedId : hookedSessionOfParent(config));
    if (hooked) return hooked;
    if (config && !isInUse) watchSession(config, { sessionId: ownId });
    isInUse = true;
    if (Date.now() - reportedAt >= HEARTBEAT_INTERVAL_MS) await report("called", client).catch(() => {});
    return ownId;
  }

  return {
    use,
    longestWaitMs(client: string) {
      const make = makeOfClient(client);
      const timeoutMs = (make && CLIENT_ADAPTERS[make].toolTimeoutMs?.()) || 0;
      return Math.min(timeoutMs - BEFORE_TIMEOUT_MS, config?.setup.waitMs ?? DEFAULT_WAIT_MS);
    },
    async begin(client: string) {
      // Its hooks may not have run yet.
      const make = makeOfClient(client);
      if (make && CLIENT_ADAPTERS[make].reportsSessions(config)) return;
      await use(client);
      // This agent has no hook that starts the connector.
      if (config && hasHooks(config.setup)) await ensureDaemon();
    },
    async end() {
      if (!isInUse) return;
      await report("ended");
      if (config) forgetSession(config, ownId);
    },
  };
}
