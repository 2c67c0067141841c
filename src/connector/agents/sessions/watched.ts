// The agents' processes that run in a checkout.
import { hash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { readStored, storedIn, writeStored } from "@/connector/platform/files";
import { isRunning } from "@/connector/platform/process";
import type { CheckoutConfig } from "@/connector/repositories/config";
import type { Make } from "@/lib/agents/makes";
import { agentPid } from "./agent-pid";

export interface Watched {
  sessionId: string;
  pid: number;
  /** When it started, or was last prompted. */
  at: number;
  /** Only hooks record these. */
  make?: Make;
  transcript?: string;
  worktree?: string;
}

export const watchedFolder = ({ folder }: CheckoutConfig) => join(folder, "sessions");
const fileOf = (config: CheckoutConfig, sessionId: string) =>
  join(watchedFolder(config), `${hash("sha256", sessionId)}.json`);

export const watchedIn = (config: CheckoutConfig) => storedIn<Watched>(watchedFolder(config)).map(({ value }) => value);

export const isWatched = (config: CheckoutConfig, sessionId: string) => readStored(fileOf(config, sessionId)) !== null;

/** Called by a hook or an MCP server, which the agent has started directly. */
export const watchSession = (config: CheckoutConfig, session: Omit<Watched, "pid" | "at">) =>
  writeStored(fileOf(config, session.sessionId), { ...session, pid: agentPid(), at: Date.now() } satisfies Watched);

export const forgetSession = (config: CheckoutConfig, sessionId: string) =>
  rmSync(fileOf(config, sessionId), { force: true });

/** The current session of the agent's process that started this one, if its hooks have recorded it. */
export const hookedSessionOfParent = (config: CheckoutConfig) =>
  watchedIn(config)
    .filter(({ pid, transcript }) => pid === process.ppid && transcript)
    .sort((a, b) => b.at - a.at)[0]?.sessionId;

/** The sessions with hooks that are running in the checkout. */
export const runningSessions = (config: CheckoutConfig) =>
  watchedIn(config).filter(({ transcript, worktree, pid }) => (transcript || worktree) && isRunning(pid));
