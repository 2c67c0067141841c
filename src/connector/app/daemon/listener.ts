// The connector's HTTP server. Asking it costs a few milliseconds, and starting Node about 30.
import { once } from "node:events";
import { chmodSync, rmSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { daemonStatus, socketFile, withAddress } from "@/connector/agents/daemon/address";
import { ignoreErrors } from "@/connector/platform/files";

const MAX_CALL_BYTES = 64 * 1024 * 1024;

/** By method and path, such as "GET /status". */
type Routes = Record<string, (body: string) => unknown>;

async function answer(routes: Routes, request: IncomingMessage) {
  const route = routes[`${request.method} ${request.url}`];
  if (!route || Number(request.headers["content-length"]) > MAX_CALL_BYTES) throw new Error("Not served.");
  return JSON.stringify(await route(await text(request)));
}

/** Resolves to false if another connector is listening. After an error status, a hook works out its own answer. */
export async function listen(routes: Routes): Promise<boolean> {
  const server = createServer((request, response) =>
    answer(routes, request).then(
      (reply) => response.end(reply),
      () => response.writeHead(500).end(),
    ),
  );
  const start = () =>
    once(
      withAddress((address) => server.listen(address)),
      "listening",
    );
  try {
    await start();
  } catch {
    if (await daemonStatus()) return false;
    // The socket's file outlives the process.
    rmSync(socketFile(), { force: true });
    await start();
  }
  ignoreErrors(["ENOENT"], () => chmodSync(socketFile(), 0o600));
  return true;
}
