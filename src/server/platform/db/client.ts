import { hash } from "node:crypto";
import { PrismaPg } from "@prisma/adapter-pg";
import type { Connection } from "./connection";
import { type Prisma, PrismaClient } from "./generated/client";
import { optimiseWasmLater } from "./wasm";

export type Database = PrismaClient;

/**
 * The database, or a transaction on it. Inside a transaction use only the transaction:
 * the embedded database has one connection, so a query beside it would wait for ever.
 */
export type Db = Prisma.TransactionClient;

/**
 * Only the kernel's write is a prepared statement: it is costly to plan and scans no table. A cached plan for a query
 * would turn slow when its table outgrows the statistics.
 */
function statementNameGenerator({ sql }: { sql: string }) {
  return sql.startsWith('WITH "step0"') ? hash("sha1", sql) : "";
}

export function createClient({ pool }: Connection): Database {
  optimiseWasmLater();
  // Writers to one project queue on its lock, so a burst must be allowed to wait.
  return new PrismaClient({
    adapter: new PrismaPg(pool, { statementNameGenerator }),
    transactionOptions: { maxWait: 60_000, timeout: 60_000 },
  });
}
