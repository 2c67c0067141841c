import type { Waiter } from "@/lib/reviews/live";
import type { App } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { newId } from "@/server/platform/ids";
import { log } from "@/server/platform/log";
import { rooms } from "@/server/platform/realtime/io";

/** An agent waits in a series of calls. This covers the gap between two of them. */
const GAP_MS = 1_500;

export async function waiterOn(db: Db, reviewId: string): Promise<Waiter> {
  const waiter = await db.waiter.findFirst({
    where: { reviewId, expiresAt: { gt: new Date() } },
    orderBy: { expiresAt: "desc" },
  });
  return waiter && { deadline: waiter.deadline?.toISOString() ?? null };
}

/** Shows an agent as waiting, until the returned function is called. */
export async function showWaiter({ db, io, stopping }: App, reviewId: string, waitMs: number, deadline?: string) {
  const id = newId();
  const readers = io.to(rooms.review(reviewId));
  await db.waiter.create({ data: { id, reviewId, deadline, expiresAt: new Date(Date.now() + waitMs + GAP_MS) } });
  readers.emit("waiter", reviewId, { deadline: deadline ?? null });

  async function hide() {
    if (stopping.aborted) return;
    await db.waiter.deleteMany({ where: { OR: [{ id }, { reviewId, expiresAt: { lt: new Date() } }] } });
    readers.emit("waiter", reviewId, await waiterOn(db, reviewId));
  }
  return () =>
    setTimeout(() => hide().catch((error) => log.error(error, "A waiter could not be removed.")), GAP_MS).unref();
}
