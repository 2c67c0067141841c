// No hook runs while an agent works or when it is killed, so the connector polls for both.

import { hash } from "node:crypto";
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { withdrawKilledWaits } from "@/connector/agents/hook/waits";
import { storedIn, writeStored } from "@/connector/platform/files";
import { poll } from "@/connector/platform/poll";
import { isRunning } from "@/connector/platform/process";
import { createClient } from "@/connector/repositories/client";
import type { CheckoutConfig } from "@/connector/repositories/config";

interface Watched {
  sessionId: string;
  pid: number;
  /** When it started, or was last prompted. */
  at: number;
  transcript?: string;
}

const POLL_EVERY_MS = 30_000;
const MAX_UNPROMPTED_MS = 15 * 24 * 60 * 60_000;

const folderOf = ({ folder }: CheckoutConfig) => join(folder, "sessions");
const fileOf = (config: CheckoutConfig, sessionId: string) =>
  join(folderOf(config), `${hash("sha256", sessionId)}.json`);

/** Called by a hook or an MCP server, which the agent has started directly. */
export const watchSession = (config: CheckoutConfig, session: Omit<Watched, "pid" | "at">) =>
  writeStored(fileOf(config, session.sessionId), { ...session, pid: process.ppid, at: Date.now() } satisfies Watched);

export const forgetSession = (config: CheckoutConfig, sessionId: string) =>
  rmSync(fileOf(config, sessionId), { force: true });

/** The current session of the Claude Code process that started this one, if its hooks have recorded it. */
export const hookedSessionOfParent = (config: CheckoutConfig) =>
  storedIn<Watched>(folderOf(config))
    .map(({ value }) => value)
    .filter(({ pid, transcript }) => pid === process.ppid && transcript)
    .sort((a, b) => b.at - a.at)[0]?.sessionId;

/** Whether Claude Code is running in the checkout. Only its hooks record a transcript. */
export const hasRunningSession = (config: CheckoutConfig) =>
  storedIn<Watched>(folderOf(config)).some(({ value }) => value.transcript && isRunning(value.pid));

/** Reads only the transcripts' modification times, never their text. Each subagent has its own transcript. */
function wroteSince(transcript: string, since: number): boolean {
  const subagents = join(transcript.replace(/\.jsonl$/, ""), "subagents");
  const others = existsSync(subagents) ? readdirSync(subagents).map((name) => join(subagents, name)) : [];
  return [transcript, ...others].some((file) => (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= since);
}

export async function reportHeartbeats(config: CheckoutConfig, since: number) {
  await withdrawKilledWaits(config);
  const { report } = createClient(config.connection).session;
  for (const { file, value } of storedIn<Watched>(folderOf(config))) {
    const { sessionId, pid, at, transcript } = value;
    // After this long, the process id may have been reused.
    const isGone = !isRunning(pid) || at < since - MAX_UNPROMPTED_MS;
    const event = isGone ? "vanished" : transcript && wroteSince(transcript, since) ? "alive" : null;
    if (event) await report.mutate({ sessionId, event }, { signal: AbortSignal.timeout(5_000) });
    if (event === "vanished") rmSync(file, { force: true });
  }
}

/** A failed report is ignored: the next poll tries again. */
export function pollSessions(config: CheckoutConfig, signal: AbortSignal) {
  poll(() => reportHeartbeats(config, Date.now() - POLL_EVERY_MS).catch(() => {}), POLL_EVERY_MS, signal);
}
