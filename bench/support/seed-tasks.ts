// The API would take many minutes to make 100,000 tasks, so this runs the server's own rules, 1,000 to a transaction.

import { join, resolve } from "node:path";
import { digestOf } from "@/lib/digest";
import { createClient } from "@/server/db/client";
import { connectEmbedded } from "@/server/db/embedded";
import { connectPostgres } from "@/server/db/postgres";
import { tasks } from "@/server/events/areas";
import { lockHead, Transaction } from "@/server/events/transaction";
import { newId } from "@/server/ids";
import type { TestServer } from "../../e2e/support/server";
import type { Team } from "../../e2e/support/team";
import { words } from "./inputs";

const BATCH = 1_000;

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
export async function seedTasks(server: TestServer, { projectId, owner }: Team, count: number) {
  await server.kill("SIGTERM");
  const { DATABASE_URL } = server.env;
  const connection = await (DATABASE_URL
    ? connectPostgres(DATABASE_URL)
    : connectEmbedded(join(server.dataDir, "database"), resolve("dist/embedded-worker.js")));
  const database = createClient(connection);
  const vocabulary = words(500).split(" ");
  for (let first = 0; first < count; first += BATCH) {
    await database.$transaction(async (db) => {
      const head = await lockHead(db, projectId);
      const transaction = new Transaction(db, projectId, { kind: "member", userId: owner.id }, head);
      for (let number = first; number < Math.min(first + BATCH, count); number++) {
        const title = `Item ${number + 1} ${vocabulary
          .slice(number % 497)
          .slice(0, 4)
          .join(" ")}`;
        await addTask(transaction, title, number % 4);
      }
      await transaction.flush(() => []);
    });
  }
  await connection.close();
  await server.start();
}
