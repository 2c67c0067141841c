// A company's network on loopback: an outgoing proxy that wants a password, and sites with its own certificate.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createServer, type IncomingMessage, type RequestListener, request, type ServerResponse } from "node:http";
import { type AddressInfo, connect, type Server, type Socket } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createServer as createTlsServer } from "node:tls";
import { onTestFinished } from "vitest";
import { scratchFolder } from "./server";

export const PROXY_PASSWORD = "proxy-password";
const AUTHORIZATION = `Basic ${btoa(`me:${PROXY_PASSWORD}`)}`;

/** Listens until the test ends, and gives the port. */
export async function listenForTest(server: Server) {
  const sockets: Socket[] = [];
  server.on("connection", (socket) => sockets.push(socket.on("error", () => {})));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return (server.address() as AddressInfo).port;
}

export const startSite = (answer: RequestListener) => listenForTest(createServer(answer));

const splice = (socket: Socket, port: number) => pipeline(socket, connect(port, "127.0.0.1"), socket, () => {});

export function forward(incoming: IncomingMessage, response: ServerResponse, port: number, path = incoming.url) {
  const { method, headers } = incoming;
  const onward = request({ host: "127.0.0.1", port, path, method, headers }, (answer) =>
    pipeline(answer, response.writeHead(answer.statusCode, answer.headers), () => {}),
  );
  response.once("close", () => onward.destroy());
  incoming.pipe(onward.on("error", () => response.destroy()));
}

/** `routes` gives a port on loopback for each "host:port" that the proxy lets through. It looks no name up. */
export async function startProxy(routes: Record<string, number>) {
  const asked: string[] = [];
  function admit({ method, headers }: IncomingMessage, target: string) {
    asked.push(`${method} ${target}`);
    if (headers["proxy-authorization"] !== AUTHORIZATION) return 407;
    return routes[target] ? 200 : 403;
  }
  const server = createServer((incoming, response) => {
    const { hostname, port, pathname, search } = new URL(incoming.url);
    const target = `${hostname}:${port || 80}`;
    const status = admit(incoming, target);
    if (status === 200) forward(incoming, response, routes[target], pathname + search);
    else response.writeHead(status, { "x-proxy-error": "blocked" }).end();
  }).on("connect", (incoming, socket: Socket) => {
    const status = admit(incoming, incoming.url);
    socket.write(`HTTP/1.1 ${status} -\r\n\r\n`);
    if (status === 200) splice(socket, routes[incoming.url]);
    else socket.end();
  });
  return { asked, url: `http://me:${PROXY_PASSWORD}@127.0.0.1:${await listenForTest(server)}` };
}

/** Puts HTTPS for *.corp.test in front of a port. */
export async function startHttps(port: number) {
  const cwd = scratchFolder();
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const command = "req -x509 -newkey rsa:2048 -nodes -subj /CN=corp -addext subjectAltName=DNS:*.corp.test";
  execFileSync("openssl", `${command} -keyout key.pem -out cert.pem`.split(" "), { cwd, stdio: "pipe" });
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(cwd, name)));
  const server = createTlsServer({ key, cert }, (socket) => splice(socket, port));
  return { port: await listenForTest(server), certificate: join(cwd, "cert.pem") };
}
