import { Mutex } from "async-mutex";
import { createClient } from "@/connector/repositories/client";
import { git } from "@/connector/repositories/git";
import { identify } from "@/connector/repositories/identify";
import type { Link } from "@/connector/repositories/link";
import type { Site } from "@/connector/repositories/setup";
import { firstCheckoutOf } from "@/connector/repositories/worktrees";
import { syncTasks } from "./sync";

// Polls, because git stores refs in several formats that are hard to watch reliably.
const LOOK_EVERY_MS = 10_000;

/** Syncs the tasks' branches to the server whenever a ref changes, and after every reconnection. */
export function followBranches({ connection, setup }: Site, link: Link) {
  const client = createClient(connection);
  let reported: string | null = null;
  const mutex = new Mutex();

  async function look() {
    if (!link.connected) return;
    const refs = await git(setup.commonDir, ["for-each-ref", "refs/heads/", "refs/remotes/origin/"]);
    if (refs === reported) return;
    const checkout = await firstCheckoutOf(setup);
    await identify(checkout);
    await syncTasks(client, checkout);
    reported = refs;
  }
  // A failure is retried by the next poll.
  const queueLook = () => mutex.runExclusive(look).catch(() => {});

  setInterval(queueLook, LOOK_EVERY_MS).unref();
  link.on("projects", () => {
    reported = null;
    queueLook();
  });
}
