import { PrismaPg } from "@prisma/adapter-pg";
import type { Connection } from "./connection";
import { type Prisma, PrismaClient } from "./generated/client";

export type Database = PrismaClient;

/**
 * The database, or a transaction on it. Inside a transaction use only the transaction:
 * the embedded database has one connection, so a query beside it would wait for ever.
 */
export type Db = Prisma.TransactionClient;

export const createClient = ({ pool }: Connection): Database =>
  // Writers to one project queue on its lock, so a burst must be allowed to wait.
  new PrismaClient({ adapter: new PrismaPg(pool), transactionOptions: { maxWait: 60_000, timeout: 60_000 } });
