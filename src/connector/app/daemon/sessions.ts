// No hook runs while an agent works or when it is killed, so the connector polls for both.

import { hash } from "node:crypto";
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { storedIn, writeStored } from "@/connector/platform/files";
import { isRunning } from "@/connector/platform/process";
import { createClient } from "@/connector/repositories/client";
import type { Site } from "@/connector/repositories/setup";

interface Watched {
  sessionId: string;
  pid: number;
  /** When it started, or was last prompted. */
  at: number;
  transcript?: string;
}

const LOOK_EVERY_MS = 30_000;
const UNPROMPTED_AT_MOST_MS = 15 * 24 * 60 * 60_000;

const folderOf = ({ folder }: Site) => join(folder, "sessions");
const fileOf = (site: Site, sessionId: string) => join(folderOf(site), `${hash("sha256", sessionId)}.json`);

/** Called by a hook or an MCP server, which the agent has started directly. */
export const watchSession = (site: Site, session: Omit<Watched, "pid" | "at">) =>
  writeStored(fileOf(site, session.sessionId), { ...session, pid: process.ppid, at: Date.now() } satisfies Watched);

export const forgetSession = (site: Site, sessionId: string) => rmSync(fileOf(site, sessionId), { force: true });

/** The current session of the Claude Code process that started this one, if its hooks have recorded it. */
export const hookedSessionOfParent = (site: Site) =>
  storedIn<Watched>(folderOf(site))
    .map(({ value }) => value)
    .filter(({ pid, transcript }) => pid === process.ppid && transcript)
    .sort((a, b) => b.at - a.at)[0]?.sessionId;

/** Reads only the transcripts' modification times, never their text. Each subagent has its own transcript. */
function wroteSince(transcript: string, since: number): boolean {
  const subagents = join(transcript.replace(/\.jsonl$/, ""), "subagents");
  const others = existsSync(subagents) ? readdirSync(subagents).map((name) => join(subagents, name)) : [];
  return [transcript, ...others].some((file) => (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= since);
}

export async function reportSignsOfLife(site: Site, since: number) {
  const { report } = createClient(site.connection).session;
  for (const { file, value } of storedIn<Watched>(folderOf(site))) {
    const { sessionId, pid, at, transcript } = value;
    // After this long, the process id may have been reused.
    const isGone = !isRunning(pid) || at < since - UNPROMPTED_AT_MOST_MS;
    const event = isGone ? "vanished" : transcript && wroteSince(transcript, since) ? "alive" : null;
    if (event) await report.mutate({ sessionId, event }, { signal: AbortSignal.timeout(5_000) });
    if (event === "vanished") rmSync(file, { force: true });
  }
}

/** A failed report is ignored: the next poll tries again. */
export function followSessions(site: Site) {
  setInterval(() => reportSignsOfLife(site, Date.now() - LOOK_EVERY_MS).catch(() => {}), LOOK_EVERY_MS).unref();
}
