// Codex's own JSON-RPC interface.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { realpathSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { parseJson } from "@/lib/platform/json";
import { RELEASE } from "@/lib/platform/release";
import type { Program } from "../../claude-program";

const ANSWER_MS = 20_000;

/** `events` gives each "message" as text, and then "close". */
interface Channel {
  events: EventEmitter;
  send(text: string): void;
  close(): void;
}

export type Ask = <Result>(method: string, params: object) => Promise<Result>;

/** A server of our own, on the same files as the user's sessions. */
export function startServer({ command, args }: Program, env = process.env): Channel {
  const child = spawn(command, [...args, "app-server"], { env, stdio: ["pipe", "pipe", "ignore"] });
  const events = new EventEmitter();
  createInterface({ input: child.stdout }).on("line", (line) => events.emit("message", line));
  for (const end of ["error", "close"]) child.on(end, () => events.emit("close"));
  child.stdin.on("error", () => {});
  return { events, send: (text) => child.stdin.write(`${text}\n`), close: () => child.kill() };
}

/** The server that terminal sessions share. Null if it is not running. */
export async function joinDaemon(home: string): Promise<Channel | null> {
  const { WebSocket } = await import("ws");
  try {
    const path = realpathSync(join(home, "app-server-control", "app-server-control.sock"));
    const options = { createConnection: () => connect(path), perMessageDeflate: false, handshakeTimeout: ANSWER_MS };
    const socket = new WebSocket("ws://localhost/", options).on("error", () => {});
    await once(socket, "open");
    return { events: socket, send: (text) => socket.send(text), close: () => socket.terminate() };
  } catch {
    return null;
  }
}

export async function talkOver<Result>(channel: Channel, work: (ask: Ask) => Promise<Result>) {
  const replies = new EventEmitter();
  const ended = new AbortController();
  const timer = setTimeout(() => ended.abort(), ANSWER_MS);
  channel.events.on("close", () => ended.abort());
  channel.events.on("message", (text) => {
    const message = Object(parseJson(`${text}`));
    if (!message.method) replies.emit(`reply ${message.id}`, message);
  });
  let id = 0;
  const ask: Ask = async (method, params) => {
    channel.send(JSON.stringify({ id: ++id, method, params }));
    const [{ result, error }] = await once(replies, `reply ${id}`, ended).catch(() => [{ error: true }]);
    if (error)
      throw new Error(`Codex did not answer "${method}" as expected. It may be too old, or its settings invalid.`);
    return result;
  };
  try {
    await ask("initialize", {
      clientInfo: { name: "countersign", version: RELEASE },
      capabilities: { experimentalApi: true },
    });
    channel.send(JSON.stringify({ method: "initialized" }));
    return await work(ask);
  } finally {
    clearTimeout(timer);
    channel.close();
  }
}
