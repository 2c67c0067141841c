// A hook that runs in the background as a session starts, and records the harness that the session finds on disk.
// It is a program of its own, since reading a harness takes code that would slow down every other hook.
import { placeFor, readInvocation } from "@/connector/agents/hook/invocation";
import type { HookInput } from "@/connector/agents/hook/protocol";
import { harnessOf } from "@/lib/harness/harness";
import { stampsOf } from "@/lib/harness/refresh/stamps";
import { collect } from "../collect";
import { listRepository } from "../listing";
import { maskKeyIn } from "../mask-key";
import { Reader } from "../read";
import { registerClient } from "./clients";
import { queueReport, sendQueuedReports } from "./outbox";

const invocation = readInvocation();
const input = invocation.event as HookInput;
const { session_id: sessionId, source, agent_type: role } = input;
const place = placeFor(invocation, input);

if (place && source !== "compact") {
  const { config, checkout } = place;
  const { worktree, root, target } = checkout;
  const previous = registerClient(config, { pid: process.ppid, sessionId, worktree });
  const continues = source === "startup" ? undefined : source === "clear" ? (previous ?? sessionId) : sessionId;
  const { files } = collect(worktree, await listRepository(worktree), new Reader(worktree, maskKeyIn(config.folder)));
  const stamps = stampsOf(harnessOf(files).files);
  queueReport(config, { loaded: { sessionId, continues, role, machine: target.machine, root, worktree, stamps } });
  await sendQueuedReports(config);
}
