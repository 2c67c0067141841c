// A hook that runs in the background as a session starts, and records the harness that the session finds on disk.
// It is a program of its own, since reading a harness takes code that would slow down every other hook.
// Usage: session-start.js --countersign STATE_FOLDER, with the event on standard input.
import { readFileSync } from "node:fs";
import type { HookInput } from "@/connector/agents/hook/protocol";
import { findCheckout } from "@/connector/repositories/checkout";
import { enterConfig } from "@/connector/repositories/config";
import { harnessOf } from "@/lib/harness/harness";
import { stampsOf } from "@/lib/harness/refresh/stamps";
import { collect } from "../collect";
import { listRepository } from "../listing";
import { maskKeyIn } from "../mask-key";
import { Reader } from "../read";
import { registerClient } from "./clients";
import { queueReport, sendQueuedReports } from "./outbox";

const { session_id: sessionId, cwd, source, agent_type: role }: HookInput = JSON.parse(readFileSync(0, "utf8"));
const config = enterConfig(process.argv[3] ?? "");
const checkout = findCheckout(cwd);

if (checkout && source !== "compact") {
  const { worktree, root, target } = checkout;
  const previous = registerClient(config, { pid: process.ppid, sessionId, worktree });
  const continues = source === "startup" ? undefined : source === "clear" ? (previous ?? sessionId) : sessionId;
  const { files } = collect(worktree, await listRepository(worktree), new Reader(worktree, maskKeyIn(config.folder)));
  const stamps = stampsOf(harnessOf(files).files);
  queueReport(config, { loaded: { sessionId, continues, role, machine: target.machine, root, worktree, stamps } });
  await sendQueuedReports(config);
}
