// The one address of `npm run dev`. The real server answers first; Next supplies only the pages' markup and scripts.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, request as httpRequest } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { Mutex } from "async-mutex";
import sirv from "sirv";
import { buildDiagramWorker, buildServiceWorker } from "../build/parts.mjs";
import { readPlaceholder } from "./package.mjs";

export const HOST = "127.0.0.1";

const NEXT_PATH = /^\/(_next\/|__nextjs|icon\.svg$)/;
const WORKERS = { "/diagrams/": buildDiagramWorker, "/sw.js": buildServiceWorker };
const buildingWorker = new Mutex();

const isForNext = (path) => NEXT_PATH.test(path) || (/^\/[^/]+$/.test(path) && existsSync(join("public", path)));
const isHtml = ({ headers }) => headers["content-type"]?.startsWith("text/html");

/** Sends the request on. It asks for no compression, so that a page can be read and changed. */
function forward(request, response, port, path = request.url) {
  const { "accept-encoding": _encodings, ...headers } = request.headers;
  return new Promise((resolve, reject) => {
    const onward = httpRequest({ host: HOST, port, path, method: request.method, headers, agent: false }, resolve);
    onward.on("error", reject);
    // The server notices when a waiting agent has gone.
    response.once("close", () => onward.destroy());
    if (request.readableEnded) onward.end();
    else request.pipe(onward);
  });
}

function relay(answer, response) {
  response.writeHead(answer.statusCode, answer.headers).flushHeaders();
  return pipeline(answer, response);
}

async function serveWorker(request, response, build) {
  const { folder } = await buildingWorker.runExclusive(build);
  sirv(folder, { dev: true })(request, response);
}

/** Next's development build evaluates code, and its inline scripts differ on every load. The other rules stay. */
const relaxed = (policy) => policy.replace(/script-src[^;]*/, "script-src 'self' 'unsafe-inline' 'unsafe-eval'");

/** Puts Next's page for the same route in the place of the server's placeholder. */
async function servePage(request, response, answer, nextPort, search) {
  const html = await text(answer);
  const placeholder = readPlaceholder(html);
  const { "content-length": _length, link: _preloads, ...headers } = answer.headers;
  if (!placeholder) return response.writeHead(answer.statusCode, headers).end(html);

  const page = await forward(request, response, nextPort, placeholder.route + search);
  if (!isHtml(page)) return relay(page, response);
  const markup = (await text(page)).replace(/<body[^>]*>/, (body) => body + placeholder.added);
  response.writeHead(page.statusCode, {
    ...headers,
    "content-security-policy": relaxed(headers["content-security-policy"]),
  });
  response.end(markup);
}

/** `serverPort` and `nextPort` resolve once their program is ready, so a request during a restart waits for it. */
export async function startProxy(port, { serverPort, nextPort }) {
  async function answer(request, response) {
    const { pathname, search } = new URL(`http://${HOST}${request.url}`);
    const worker = Object.entries(WORKERS).find(([prefix]) => pathname.startsWith(prefix));
    if (worker) return serveWorker(request, response, worker[1]);
    if (isForNext(pathname)) return relay(await forward(request, response, await nextPort()), response);
    const answered = await forward(request, response, await serverPort());
    return isHtml(answered)
      ? servePage(request, response, answered, await nextPort(), search)
      : relay(answered, response);
  }

  async function upgrade({ method, url, rawHeaders }, socket, head) {
    const onward = connect(await (NEXT_PATH.test(url) ? nextPort() : serverPort()), HOST);
    const headers = rawHeaders.map((part, index) => (index % 2 ? `${part}\r\n` : `${part}: `)).join("");
    onward.write(`${method} ${url} HTTP/1.1\r\n${headers}\r\n`);
    onward.write(head);
    await pipeline(socket, onward, socket);
  }

  // With `refresh`, a tab that shows the fault returns to its page once an edit mends it.
  const proxy = createServer((request, response) =>
    answer(request, response).catch(({ message }) =>
      response.headersSent
        ? response.destroy()
        : response.writeHead(502, { "content-type": "text/plain; charset=utf-8", refresh: "2" }).end(message),
    ),
  );
  proxy.on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    upgrade(request, socket, head).catch(() => socket.destroy());
  });
  await once(proxy.listen(port, HOST), "listening").catch((error) => {
    throw error.code === "EADDRINUSE" ? new Error(`Port ${port} is in use. Choose another with --port.`) : error;
  });
  return `http://${HOST}:${proxy.address().port}`;
}
