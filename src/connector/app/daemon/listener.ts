// The connector's loopback HTTP server. An HTTP hook costs about 1 ms, and starting a process about 30 ms.
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { greetingOf, HOOK_PATH } from "@/connector/agents/daemon/address";
import type { HookInput, Reply } from "@/connector/agents/hook/protocol";

const MAX_CALL_BYTES = 64 * 1024 * 1024;

/** A web page can reach loopback too, but its requests carry an origin or another host's name. */
const isFromThisMachine = ({ headers, url }: IncomingMessage) =>
  url === HOOK_PATH && !headers.origin && /^127\.0\.0\.1:\d+$/.test(headers.host ?? "");

/**
 * Resolves to the port, or to null if it is taken. A failure returns an error status, which the hook treats as a
 * denial.
 */
export async function listen(stateFolder: string, port: number, answer: (input: HookInput) => Promise<Reply>) {
  const server = createServer(async (request, response) => {
    if (!isFromThisMachine(request)) return response.writeHead(403).end();
    if (request.method === "GET") return response.end(greetingOf(stateFolder));
    if (!(Number(request.headers["content-length"]) <= MAX_CALL_BYTES)) return response.writeHead(413).end();
    try {
      const reply = await answer((await json(request)) as HookInput);
      response.setHeader("content-type", "application/json").end(JSON.stringify(reply));
    } catch {
      response.writeHead(500).end();
    }
  });
  // Closing an idle connection just as Claude Code uses it again would refuse a harmless call.
  server.keepAliveTimeout = 0;
  return once(server.listen(port, "127.0.0.1"), "listening").then(
    () => (server.address() as AddressInfo).port,
    () => null,
  );
}
