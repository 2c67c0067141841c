// A checkout's running Claude Code processes, each with its current session.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { entryAt, storedIn, writeStored } from "@/connector/platform/files";
import { isRunning } from "@/connector/platform/process";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { noticeOf } from "@/lib/harness/refresh/notice";
import type { REFRESH_OPERATIONS } from "@/lib/harness/refresh/operations";
import type { InputOf } from "@/lib/platform/operation";
import { isSafePath } from "@/lib/platform/paths/safe-path";
import { Refusal } from "@/lib/platform/refusal";
import { inboxOf } from "./inbox";

interface RunningClient {
  pid: number;
  sessionId: string;
  worktree: string;
}

const folderOf = ({ folder }: CheckoutConfig) => join(folder, "clients");

/** Records a client and removes those that have exited. Returns this process's previous session, if any. */
export function registerClient(config: CheckoutConfig, client: RunningClient): string | undefined {
  const known = storedIn<RunningClient>(folderOf(config));
  for (const { file, value } of known) {
    if (value.pid !== client.pid && isRunning(value.pid)) continue;
    rmSync(file, { force: true });
    if (value.sessionId !== client.sessionId) rmSync(inboxOf(config, value.sessionId), { force: true });
  }
  writeStored(join(folderOf(config), `${client.pid}.json`), client);
  return known.find(({ value }) => value.pid === client.pid)?.value.sessionId;
}

/** The notice names only files that exist, so that the server cannot inject its own text into a session. */
export function notify(
  config: CheckoutConfig,
  { sessionId, revision, paths }: InputOf<(typeof REFRESH_OPERATIONS)["session.notify"]>,
) {
  const clients = storedIn<RunningClient>(folderOf(config)).map(({ value }) => value);
  const client = clients.find((each) => each.sessionId === sessionId && isRunning(each.pid));
  if (!client) throw new Refusal("conflict", "This session is not running any more. Resume or restart it.");
  const present = paths.filter((path) => isSafePath(path) && entryAt(client.worktree, path));
  writeFileSync(inboxOf(config, sessionId), noticeOf(revision, present));
  return null;
}
