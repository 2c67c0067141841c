// Stands in, on loopback, for a push service and for whatever takes webhooks.
import { createECDH, randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import ece from "http_ece";

type Received = { headers: IncomingHttpHeaders; body: Buffer };

export async function startReceiver() {
  const inboxes = new Map<string, { requests: Received[]; statuses: number[]; location?: string }>();
  const server = createServer(async (request, response) => {
    const { requests, statuses, location } = inboxes.get(request.url);
    requests.push({ headers: request.headers, body: await buffer(request) });
    response.writeHead(statuses.shift() ?? 201, location && { location }).end("The receiver's own words.");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;

  /** An address of its own. It answers with `statuses` first, and then accepts. */
  function inbox({ statuses = [] as number[], location = undefined as string | undefined } = {}) {
    const path = `/${randomUUID()}`;
    const made = { url: `http://127.0.0.1:${port}${path}`, path, requests: [] as Received[], statuses, location };
    inboxes.set(path, made);
    return made;
  }

  /** A push subscription, with the private key that a browser would keep. */
  function device() {
    const own = inbox();
    const privateKey = createECDH("prime256v1");
    const keys = { p256dh: privateKey.generateKeys("base64url"), auth: randomBytes(16).toString("base64url") };
    const decrypt = ({ body }: Received) =>
      JSON.parse(ece.decrypt(body, { version: "aes128gcm", privateKey, authSecret: keys.auth }).toString());
    const messages = () => own.requests.map(decrypt);
    const headlines = () => messages().map(({ headline }) => headline);
    return { ...own, subscription: { endpoint: own.url, keys }, messages, headlines };
  }

  const receiver = {
    port,
    inbox,
    device,
    connections: 0,
    /** Lets a server reach it. */
    env: { COUNTERSIGN_ALLOWED_HOSTS: `127.0.0.1:${port}` },
    stop: () => server.close().closeAllConnections(),
  };
  server.on("connection", () => receiver.connections++);
  return receiver;
}

export type Receiver = Awaited<ReturnType<typeof startReceiver>>;
