// The thread that watches and scans the worktrees of all checkouts.
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { parentPort } from "node:worker_threads";
import { Semaphore } from "async-mutex";
import { Job } from "@/connector/platform/job";
import { Watcher } from "@/connector/platform/watcher";
import { createClient } from "@/connector/repositories/client";
import { refreshIdentity } from "@/connector/repositories/identity";
import { failedAs } from "@/connector/repositories/request";
import { listWorktrees, type Worktree } from "@/connector/repositories/worktrees";
import { StateMirror } from "@/connector/tasks/mirror/mirror";
import type { Identity } from "@/lib/identity/projects/repository-identity";
import { FORMER_MAX_WORKTREES, MAX_WORKTREES } from "@/lib/repositories/checkout";
import { maskKeyIn } from "./mask-key";
import type { ScanOrder, ScanRequest } from "./scanning";
import { Uploader } from "./upload";
import { type WatcherContext, WorktreeWatcher } from "./worktree-watcher";

const LAYOUT_DELAY_MS = 100;
const SCANS_AT_ONCE = 3;

function scanCheckout({ config: { folder, connection, setup }, port }: ScanRequest) {
  const client = createClient(connection);
  const log = (message: string) => port.postMessage(`Harness: ${message}`);
  const watchers = new Map<string, WorktreeWatcher>();
  const mirror = new StateMirror(
    client,
    () => checkoutId,
    (message) => port.postMessage(`State files: ${message}`),
  );
  const layout = new Job(syncLayout, LAYOUT_DELAY_MS, log);
  const layoutWatcher = new Watcher((path) => !/^(?:index|FETCH_HEAD|.*\.lock)$/.test(basename(path)) && layout.soon());
  const context: WatcherContext = {
    repository: setup,
    maskKey: maskKeyIn(folder),
    scans: new Semaphore(SCANS_AT_ONCE),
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
    layoutWatcher.setFolders([
      setup.commonDir,
      top,
      ...(existsSync(top) ? readdirSync(top) : []).map((name) => join(top, name)),
    ]);
  }

  async function sendLayout(
    id: string,
    worktrees: Worktree[],
    identity: Identity,
    limit = MAX_WORKTREES,
  ): Promise<{ id: string; path: string }[]> {
    try {
      const rows = await client.checkout.setLayout.mutate({ id, worktrees: worktrees.slice(0, limit), identity });
      if (worktrees.length > limit)
        log(`Only ${limit} of ${worktrees.length} worktrees are scanned, which is the server's limit.`);
      return rows;
    } catch (error) {
      const mayBeTooMany = failedAs("refused", error) && error.status === 400;
      if (!mayBeTooMany || Math.min(limit, worktrees.length) <= FORMER_MAX_WORKTREES) throw error;
      return sendLayout(id, worktrees, identity, FORMER_MAX_WORKTREES);
    }
  }

  async function syncLayout() {
    const id = checkoutId;
    if (!id) return;
    watchWorktrees();
    const worktrees = await listWorktrees(setup);
    const identity = await refreshIdentity(setup, folder);
    const state = { orders, layout: JSON.stringify([worktrees, identity]) };
    const isFresh = reported.orders !== state.orders;
    if (!isFresh && reported.layout === state.layout) return;
    const rows = await sendLayout(id, worktrees, identity);
    reported = state;
    mirror.setWorktrees(rows);

    for (const [worktreeId, worktreeWatcher] of watchers) {
      if (rows.some((row) => row.id === worktreeId)) continue;
      worktreeWatcher.stop();
      watchers.delete(worktreeId);
    }
    for (const { id: worktreeId, path } of rows) {
      const known = watchers.get(worktreeId);
      if (!worktrees.some((worktree) => worktree.path === path)) continue;
      const worktreeWatcher = known ?? new WorktreeWatcher(path, new Uploader(client, worktreeId), context);
      watchers.set(worktreeId, worktreeWatcher);
      if (isFresh || !known) await worktreeWatcher.resync();
      else worktreeWatcher.scanSoon();
    }
  }

  port.on("message", async (order: ScanOrder) => {
    if ("decided" in order) return mirror.fetchDecisions();
    if ("checkoutId" in order) checkoutId = order.checkoutId;
    orders++;
    await layout.now();
    if ("rescan" in order) order.rescan.close();
  });
  port.on("close", () => {
    checkoutId = null;
    layoutWatcher.setFolders([]);
    mirror.stop();
    for (const worktreeWatcher of watchers.values()) worktreeWatcher.stop();
  });
}

parentPort?.on("message", (request: ScanRequest) => {
  try {
    scanCheckout(request);
  } catch (error) {
    request.port.postMessage(`Scanning stopped: ${(error as Error).message}`);
    request.port.close();
  }
});
// A fault in one checkout must not end the others' scanning.
process.on("uncaughtException", (error) => console.error(`Scanning: ${error.message}`));
