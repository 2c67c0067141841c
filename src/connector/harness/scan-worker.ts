// The thread that follows a checkout's worktrees.
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { MOST_WORKTREES } from "@/lib/checkout/checkout";
import { findCheckout } from "../checkout";
import { createClient } from "../client";
import { StateMirror } from "../mirror/mirror";
import { refreshIdentity } from "../repository/identity";
import type { Site } from "../setup";
import { listWorktrees } from "../worktrees";
import { Follower, type Surroundings } from "./follower";
import { Job } from "./job";
import { maskKeyIn } from "./mask-key";
import type { ScanOrder } from "./scanning";
import { Uploader } from "./upload";
import { Watcher } from "./watcher";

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
/** After each order the server is told everything again, and every scan is compared with its own. */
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
  const worktrees = (await listWorktrees(setup)).slice(0, MOST_WORKTREES);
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
