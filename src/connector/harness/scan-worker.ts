// The thread that watches and scans a checkout's worktrees.
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { Job } from "@/connector/platform/job";
import { Watcher } from "@/connector/platform/watcher";
import { findCheckout } from "@/connector/repositories/checkout";
import { createClient } from "@/connector/repositories/client";
import { refreshIdentity } from "@/connector/repositories/identity";
import type { Site } from "@/connector/repositories/setup";
import { listWorktrees } from "@/connector/repositories/worktrees";
import { StateMirror } from "@/connector/tasks/mirror/mirror";
import { MAX_WORKTREES } from "@/lib/repositories/checkout";
import { Follower, type Surroundings } from "./follower";
import { maskKeyIn } from "./mask-key";
import type { ScanOrder } from "./scanning";
import { Uploader } from "./upload";

const LAYOUT_DELAY_MS = 100;

const { folder, connection, setup } = workerData as Site;
const client = createClient(connection);
const log = (message: string) => parentPort?.postMessage(`Harness: ${message}`);
const followers = new Map<string, Follower>();
const mirror = new StateMirror(
  client,
  () => checkoutId,
  (message) => parentPort?.postMessage(`State files: ${message}`),
);
const layout = new Job(followLayout, LAYOUT_DELAY_MS, log);
const watcher = new Watcher((path) => !/^(?:index|FETCH_HEAD|.*\.lock)$/.test(basename(path)) && layout.soon());
const around: Surroundings = {
  repository: setup,
  maskKey: maskKeyIn(folder),
  isOnline: () => checkoutId !== null,
  layoutChanged: () => layout.soon(),
  log,
};

let checkoutId: string | null = null;
/** Each order from the main thread forces a full resync with the server. */
let orders = 0;
let reported = { orders, layout: "" };

function watchWorktrees() {
  const top = join(setup.commonDir, "worktrees");
  watcher.cover([setup.commonDir, top, ...(existsSync(top) ? readdirSync(top) : []).map((name) => join(top, name))]);
}

async function followLayout() {
  const id = checkoutId;
  if (!id) return;
  watchWorktrees();
  const worktrees = (await listWorktrees(setup)).slice(0, MAX_WORKTREES);
  const identity = await refreshIdentity(setup.root, folder);
  const state = { orders, layout: JSON.stringify([worktrees, identity]) };
  const isFresh = reported.orders !== state.orders;
  if (!isFresh && reported.layout === state.layout) return;
  const rows = await client.checkout.setLayout.mutate({ id, worktrees, identity });
  reported = state;
  mirror.follow(rows);

  for (const [worktreeId, follower] of followers) {
    if (rows.some((row) => row.id === worktreeId)) continue;
    follower.stop();
    followers.delete(worktreeId);
  }
  for (const { id: worktreeId, path } of rows) {
    const known = followers.get(worktreeId);
    const worktree = findCheckout(path);
    if (worktree?.worktree !== path) continue;
    const follower = known ?? new Follower(worktree, new Uploader(client, worktreeId), around);
    followers.set(worktreeId, follower);
    if (isFresh || !known) await follower.resync();
    else follower.scanSoon();
  }
}

parentPort?.on("message", async (order: ScanOrder) => {
  if ("decided" in order) return mirror.fetchDecisions();
  if ("checkoutId" in order) checkoutId = order.checkoutId;
  orders++;
  await layout.now();
  if ("rescan" in order) order.rescan.close();
});
