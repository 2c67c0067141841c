import { z } from "zod";
import type { AuditEntry } from "@/lib/activity/audit/entry";
import type { StoredEvent } from "@/lib/platform/events/chain";
import { pseudonymized } from "@/lib/platform/events/pseudonym";
import { authorize } from "@/server/identity/auth/permissions";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { Prisma } from "@/server/platform/db/generated/client";
import { memberErasuresIn } from "@/server/platform/events/pseudonyms";
import { EVENT_BATCH, selectEvents } from "@/server/platform/events/sql";
import { type AuditFilter, auditFilter, conditionOf } from "./filter";
import { createPresenter } from "./present";

const PAGE = 50;
/** No query reads more of the log than this, so filters that match little together cannot hold up the database. */
const WINDOW = 100_000;

const position = z.int().min(0);
export const auditInput = auditFilter.extend({ cursor: position.nullish(), after: position.optional() });

async function headOf({ app: { db }, actor }: Context, projectId: string) {
  await authorize(db, actor, "read", projectId);
  return (await db.logHead.findUniqueOrThrow({ where: { projectId } })).position;
}

function between(db: Db, condition: Prisma.Sql, after: number, upTo: number, rest: Prisma.Sql) {
  return selectEvents(db, Prisma.sql`WHERE ${condition} AND position > ${after} AND position <= ${upTo} ${rest}`);
}

/** Newest first. `readTo` is how far the log went, so that a live page can ask only for what came `after`. */
export async function listAudit(context: Context, { cursor, after = 0, ...filter }: z.infer<typeof auditInput>) {
  const { db } = context.app;
  const readTo = await headOf(context, filter.projectId);
  const erasures = await memberErasuresIn(db, filter.projectId);
  const condition = conditionOf(filter, erasures, context.app.registry.areas);
  const events: StoredEvent[] = [];
  // One subject's few events come straight from an index. "+ 0" keeps the planner from walking the log instead.
  const [window, order] = filter.about ? [readTo, "position + 0"] : [WINDOW, "position"];
  for (let upTo = Math.min(cursor ?? readTo, readTo); upTo > after && events.length <= PAGE; upTo -= window) {
    const newest = Prisma.sql`ORDER BY ${Prisma.raw(order)} DESC LIMIT ${PAGE + 1 - events.length}`;
    events.push(...(await between(db, condition, Math.max(upTo - window, after), upTo, newest)));
  }
  const present = createPresenter(context.app, context.actor, filter.projectId);
  const page = events.slice(0, PAGE).map((event) => pseudonymized(event, erasures));
  return { items: await present(page), nextCursor: events[PAGE]?.position ?? null, readTo };
}

/** Oldest first, a batch at a time, up to where the log ends now. */
export async function readAudit(context: Context, filter: AuditFilter): Promise<AsyncIterable<AuditEntry[]>> {
  const { db } = context.app;
  const end = await headOf(context, filter.projectId);
  const present = createPresenter(context.app, context.actor, filter.projectId);
  const erasures = await memberErasuresIn(db, filter.projectId);
  const condition = conditionOf(filter, erasures, context.app.registry.areas);
  return (async function* () {
    for (let after = 0; after < end; after += EVENT_BATCH) {
      const upTo = Math.min(after + EVENT_BATCH, end);
      const events = await between(db, condition, after, upTo, Prisma.sql`ORDER BY position`);
      const entries = await present(events.map((event) => pseudonymized(event, erasures)));
      // A download holds each event as it was hashed, so that the chain can be checked.
      yield entries.map((entry, index) => ({ ...entry, ...events[index] }));
    }
  })();
}
