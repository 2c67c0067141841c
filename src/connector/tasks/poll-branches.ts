import { Mutex } from "async-mutex";
import { poll } from "@/connector/platform/poll";
import { createClient } from "@/connector/repositories/client";
import type { CheckoutConfig } from "@/connector/repositories/config";
import { git } from "@/connector/repositories/git";
import { identify } from "@/connector/repositories/identify";
import type { Link } from "@/connector/repositories/link";
import { firstCheckoutOf } from "@/connector/repositories/worktrees";
import { syncTasks } from "./sync";

// Polls, because git stores refs in several formats that are hard to watch reliably.
const POLL_EVERY_MS = 10_000;

/** Syncs the tasks' branches to the server whenever a ref changes, and after every reconnection. */
export function pollBranches({ connection, setup }: CheckoutConfig, link: Link, signal: AbortSignal) {
  const client = createClient(connection);
  let reported: string | null = null;
  const mutex = new Mutex();

  async function sync() {
    if (!link.connected) return;
    const refs = await git(setup, ["for-each-ref", "refs/heads/", "refs/remotes/origin/"]);
    if (refs === reported) return;
    const checkout = await firstCheckoutOf(setup);
    await identify(checkout);
    await syncTasks(client, checkout);
    reported = refs;
  }
  // A failure is retried by the next poll.
  const queueLook = () => mutex.runExclusive(sync).catch(() => {});

  poll(queueLook, POLL_EVERY_MS, signal);
  link.on("projects", () => {
    reported = null;
    queueLook();
  });
}
