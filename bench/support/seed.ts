// The API would take many minutes to make this much, so this runs the server's own rules, many to a transaction.

import { join, resolve } from "node:path";
import { digestOf } from "@/lib/platform/digest";
import { REGISTRY } from "@/server/app/registry";
import { createClient, type Database } from "@/server/platform/db/client";
import { connectEmbedded } from "@/server/platform/db/embedded";
import { connectPostgres } from "@/server/platform/db/postgres";
import { cacheContents } from "@/server/platform/events/contents";
import { lockHead, Transaction } from "@/server/platform/events/transaction";
import { newId } from "@/server/platform/ids";
import { tasks } from "@/server/tasks/areas";
import { updateTaskListing } from "@/server/tasks/listing";
import type { TestServer } from "../../e2e/support/server";
import type { Team } from "../../e2e/support/team";
import { listOf, words } from "./inputs";

const BATCH = 500;

/** Stops the server for `work`. The upkeep that would follow within minutes is done before it starts again. */
export async function onDatabaseOf(server: TestServer, work: (database: Database) => Promise<void>) {
  await server.kill("SIGTERM");
  const { DATABASE_URL } = server.env;
  const connection = await (DATABASE_URL
    ? connectPostgres(DATABASE_URL)
    : connectEmbedded(join(server.dataDir, "database"), resolve("dist/embedded-worker.js")));
  await work(createClient(connection));
  await connection.pool.query("VACUUM (ANALYZE)");
  await connection.close();
  await server.start();
}

/** Gives `add` the numbers below `count`, a batch at a time, with the owner's transaction. */
export async function inBatches(
  database: Database,
  { projectId, owner }: Team,
  count: number,
  add: (transaction: Transaction, numbers: number[]) => Promise<void>,
) {
  for (let first = 0; first < count; first += BATCH) {
    await database.$transaction(async (db) => {
      const head = await lockHead(db, projectId);
      const transaction = new Transaction(db, REGISTRY, projectId, { kind: "member", userId: owner.id }, head);
      await add(
        transaction,
        listOf(Math.min(BATCH, count - first), (index) => first + index),
      );
      await updateTaskListing(transaction);
      cacheContents(projectId, (await transaction.flush(() => [])).contents);
    });
  }
}

const VOCABULARY = words(500).split(" ");
export const titleOf = (number: number) =>
  `Item ${number + 1} ${VOCABULARY.slice(number % 497, (number % 497) + 4).join(" ")}`;

async function addTask(transaction: Transaction, title: string, stage: number) {
  const id = newId();
  const titleRef = transaction.put(title);
  const opening = { titleRef, titledByPlan: false, descriptionRef: null, risk: "low", assigneeId: null } as const;
  await transaction.open(tasks, id, { type: "create", ...opening });
  const move = (to, more = {}) => transaction.execute(tasks, id, { type: "move", to, verdicts: {}, ...more });
  if (stage === 1) await move("intaking");
  if (stage === 2) await move("blocked", { reasonRef: transaction.put("Waiting for a key") });
  if (stage !== 3) return;
  const plan = { id: newId(), version: 1, digest: digestOf([id]) };
  const place = { targetRef: null, checkoutKey: null, assigneeId: transaction.actor.userId };
  await transaction.execute(tasks, id, { type: "plan", plan, titleRef, leastRisk: "low", ...place });
  await move("cancelled");
}

/** Restarts the server with `count` more tasks, spread over four columns. */
export const seedTasks = (server: TestServer, team: Team, count: number) =>
  onDatabaseOf(server, (database) =>
    inBatches(database, team, count, async (transaction, numbers) => {
      for (const number of numbers) await addTask(transaction, titleOf(number), number % 4);
    }),
  );
