import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, test } from "vitest";
import { PRIVATE_REVIEW } from "../../../src/lib/reviews/readers";
import { appRouter } from "../../../src/server/app/api/router";
import { AUTH_ROUTES } from "../../../src/server/app/http/auth-routes";
import { notFound } from "../../../src/server/identity/auth/permissions";
import { MCP_TOOLS, PROCEDURES, ROUTES, type Rule, SOCKET_MESSAGES } from "../../support/access-rules";
import { type Caller, PERSONAL_WORD, PRIVATE_WORD, type Stage, setStage } from "../../support/access-stage";
import { type Receiver, startReceiver } from "../../support/receiver";
import { startServer, type TestServer } from "../../support/server";
import { listen } from "../../support/team";

let server: TestServer;
let receiver: Receiver;
let stage: Stage;

beforeAll(async () => {
  receiver = await startReceiver();
  server = await startServer({ env: { ...receiver.env, COUNTERSIGN_METRICS_TOKEN: "the-operators-own-token" } });
  stage = await setStage(server, receiver.inbox().url);
});
afterAll(async () => {
  stage?.close();
  await server.stop();
  receiver.stop();
});

const UNDECLARED = "Give each one line in e2e/support/access-rules.ts";
const HIDDEN = [
  notFound().message,
  PRIVATE_REVIEW,
  "This file has changed since",
  "This project has no task with that id",
];
const isHidden = (text: string) => HIDDEN.some((words) => text.includes(words));
const namesIn = (file: string, pattern: RegExp) =>
  [...readFileSync(file, "utf8").matchAll(pattern)].map(([, it]) => it);

/** "faulty" is neither a yes nor a no: the input was not valid, or the server failed. */
type Answer = { verdict: "allowed" | "refused" | "faulty"; text: string };

async function send(method: string, path: string, headers, input?: unknown) {
  const response = await fetch(server.url + path, {
    method,
    headers: { ...headers, "content-type": "application/json", accept: "application/json, text/event-stream" },
    body: method === "POST" ? JSON.stringify(input ?? {}) : undefined,
    redirect: "manual",
  });
  const { status } = response;
  const text = await response.text();
  const isSentAway = response.headers.get("location")?.startsWith("/sign-in");
  return { status, text, isRefused: status === 401 || status === 403 || isSentAway || isHidden(text) };
}

const isOthers = (caller: Caller) => caller !== "reviewer" && caller !== "connector";

/** They show nothing of a review, so they may name one that the caller cannot read. */
const BLIND = ["review.erase", "push.closed"];

/** The input again for each of the reviewer's private things, if it names a review, a comment or a harness file. */
function aimedAtPersonal(input: unknown): unknown[] {
  const text = JSON.stringify(input ?? null);
  const { question, prompt, comment, file } = stage.personal;
  const swapped = (pairs: string[][]) =>
    JSON.parse(pairs.reduce((json, [from, to]) => json.replaceAll(from, to), text));
  if (text.includes(stage.harnessFile.digest)) return [swapped([[stage.harnessFile.digest, file.digest]])];
  if (text.includes(stage.comment.id)) return [swapped([[stage.comment.id, comment.id]])];
  const named = stage.reviews.find(({ id }) => text.includes(id));
  if (!named) return [];
  return [question, prompt].map(({ id, digest }) =>
    swapped([
      [named.id, id],
      [named.digest, digest],
    ]),
  );
}

/** Those who must be refused go first, so that they meet the object while it is still there. */
async function walk(rules: Record<string, Rule>, call: (name: string, headers, input) => Promise<Answer>) {
  const faults: string[] = [];
  for (const [name, [allowed, inputOf]] of Object.entries(rules)) {
    async function attempt(caller: Caller, input: unknown, expected: Answer["verdict"]) {
      const { verdict, text } = await call(name, stage.callers[caller], input);
      const mayRead = expected === "allowed" && !/stranger|outsider/.test(caller);
      if (verdict !== expected) faults.push(`${name} as ${caller}: ${verdict}, not ${expected}. ${text.slice(0, 150)}`);
      if (isOthers(caller) && text.includes(PERSONAL_WORD)) faults.push(`${name} as ${caller}: shows a private text.`);
      if (!mayRead && text.includes(PRIVATE_WORD)) faults.push(`${name} as ${caller}: shows a stored text.`);
    }
    const others = (Object.keys(stage.callers) as Caller[]).filter((caller) => !allowed.includes(caller));
    const input = await inputOf?.(stage);
    await Promise.all(others.map((caller) => attempt(caller, input, "refused")));
    for (const aimed of BLIND.includes(name) ? [] : aimedAtPersonal(input))
      await Promise.all(allowed.filter(isOthers).map((caller) => attempt(caller, aimed, "refused")));
    const inputFor = async (caller: Caller) => (caller === allowed[0] ? input : inputOf?.(stage));
    await Promise.all(allowed.map(async (caller) => attempt(caller, await inputFor(caller), "allowed")));
  }
  expect(faults).toEqual([]);
}

test("every procedure answers those that its rule names, and nobody else", async () => {
  const { procedures } = appRouter._def;
  expect(Object.keys(PROCEDURES).sort(), UNDECLARED).toEqual(Object.keys(procedures).sort());
  await walk(PROCEDURES, async (name, headers, input) => {
    const { status, text, isRefused } = await (procedures[name]._def.type === "query"
      ? send("GET", `/api/trpc/${name}?input=${encodeURIComponent(JSON.stringify(input ?? {}))}`, headers)
      : send("POST", `/api/trpc/${name}`, headers, input));
    // A conflict is about the object's state, which is looked at only after the permission.
    const isPast = status === 200 || status === 409 || /no identity provider|This code is wrong/.test(text);
    return { verdict: isRefused ? "refused" : isPast ? "allowed" : "faulty", text };
  });
}, 180_000);

test("so does every MCP tool", async () => {
  const ask = (headers, method, params) => send("POST", "/mcp", headers, { jsonrpc: "2.0", id: 1, method, params });
  const { tools } = JSON.parse((await ask(stage.callers.agent, "tools/list", {})).text).result;
  expect(Object.keys(MCP_TOOLS).sort(), UNDECLARED).toEqual(tools.map(({ name }) => name).sort());
  await walk(MCP_TOOLS, async (name, headers, input) => {
    const { text, isRefused } = await ask(headers, "tools/call", { name, arguments: input });
    if (isRefused || /A viewer cannot|another member/.test(text)) return { verdict: "refused", text };
    return { verdict: JSON.parse(text).result?.isError ? "faulty" : "allowed", text };
  });
});

test("so does every socket message", async () => {
  const handled = namesIn("src/server/app/realtime/sockets.ts", /socket\.on\("(?!disconnect)(\w+)"/g);
  expect(Object.keys(SOCKET_MESSAGES).sort(), UNDECLARED).toEqual(handled.sort());
  await walk(SOCKET_MESSAGES, async (name, headers, values) => {
    const link = await listen(server.url, headers).catch((error) => void expect(error.message).toBe("unauthenticated"));
    if (!link) return { verdict: "refused", text: "" };
    const { socket } = link;
    const heard = [];
    socket.on("waiter", (id) => heard.push(id)).emit(name, ...values, (answer) => answer && heard.push(answer));
    // A socket's messages are handled in order.
    await socket.emitWithAck("catchUp", "none", 0);
    socket.close();
    return { verdict: heard.length > 0 ? "allowed" : "refused", text: JSON.stringify(heard) };
  });
});

test("so does every HTTP route", async () => {
  const served = [
    ...["src/server/app/http/handler.ts", "src/server/app/monitoring/probes.ts"].flatMap((file) =>
      namesIn(file, /"(\/[a-z][\w/]*)"/g),
    ),
    ...Object.keys(AUTH_ROUTES).map((path) => `/api/auth/${path}`),
  ];
  const undeclared = served.filter((path) => !Object.keys(ROUTES).some((route) => route.includes(` ${path}`)));
  expect(undeclared, UNDECLARED).toEqual([]);
  const ids = { review: stage.review.id, task: stage.task.id, project: stage.projectId };
  for (const { id } of [stage.personal.question, stage.personal.prompt]) {
    const shows = async (caller: Caller) =>
      (await send("GET", `/reviews/${id}`, stage.callers[caller])).text.includes(PERSONAL_WORD);
    expect([await shows("reviewer"), await shows("owner"), await shows("viewer")]).toEqual([true, false, false]);
  }
  await walk(ROUTES, async (name, headers, input) => {
    const [method, path] = name.replace(/:(\w+)/, (_, kind) => ids[kind]).split(" ");
    const { status, text, isRefused } = await send(method, path, headers, input);
    return { verdict: isRefused ? "refused" : status < 500 ? "allowed" : "faulty", text };
  });
});
