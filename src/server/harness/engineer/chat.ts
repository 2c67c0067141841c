import { type EntryView, MAX_CHAT_ENTRIES, type PersonEntry } from "@/lib/harness/engineer/engineer";
import type { EngineerState, Entry } from "@/lib/harness/engineer/report";
import { redactCredentials } from "@/lib/platform/credentials/scan";
import { renderMarkdown } from "@/lib/platform/markdown/render";
import type { App } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { announceStale } from "@/server/platform/realtime/io";

type Stored = { sequence: number; json: string };

function present({ sequence, json }: Stored): EntryView {
  const entry: Entry | PersonEntry = JSON.parse(json);
  return { ...entry, sequence, html: entry.kind === "reply" ? renderMarkdown(entry.text).html : undefined };
}

export async function readEntries(db: Db, projectId: string) {
  const rows = await db.engineerEntry.findMany({
    where: { projectId },
    orderBy: { sequence: "desc" },
    take: MAX_CHAT_ENTRIES,
  });
  return rows.reverse().map(present);
}

const redacted = (entry: Entry | PersonEntry) =>
  "text" in entry ? { ...entry, text: redactCredentials(entry.text) } : entry;

/** Stores a change to the state or the chat, and shows it to everybody who watches. */
export async function changeChat(app: App, projectId: string, entries: (Entry | PersonEntry)[], state?: EngineerState) {
  const steps = entries.length + 1;
  await app.db.$transaction(async (db) => {
    const row = await db.engineer.update({ where: { projectId }, data: { state, revision: { increment: steps } } });
    const stored: Stored[] = [];
    for (const [index, entry] of entries.entries()) {
      const [key, json] = [{ projectId, id: entry.id }, JSON.stringify(redacted(entry))];
      const create = { ...key, json, sequence: row.revision - steps + index };
      stored.push(await db.engineerEntry.upsert({ where: { projectId_id: key }, create, update: { json } }));
    }
    if (stored.some(({ sequence }) => sequence >= row.revision - steps)) {
      await db.$executeRaw`DELETE FROM "EngineerEntry" WHERE "projectId" = ${projectId} AND sequence <= (
        SELECT sequence FROM "EngineerEntry" WHERE "projectId" = ${projectId}
        ORDER BY sequence DESC OFFSET ${MAX_CHAT_ENTRIES} LIMIT 1)`;
    }
  });
  announceEngineer(app, projectId);
}

export const announceEngineer = ({ io }: App, projectId: string) => announceStale(io, "engineer", { projectId });

export async function clearChat(app: App, projectId: string) {
  await app.db.engineerEntry.deleteMany({ where: { projectId } });
  await app.db.engineer.update({ where: { projectId }, data: { askerIds: [], hasProposed: false } });
  announceEngineer(app, projectId);
}

export async function removeEntry(app: App, projectId: string, id: string) {
  await app.db.engineerEntry.deleteMany({ where: { projectId, id } });
  announceEngineer(app, projectId);
}

/** Quotes inside a JSON string are escaped, so this matches only the entry's own `userId` field. */
export async function removeEntriesBy(app: App, projectId: string, userId: string) {
  await app.db.engineerEntry.deleteMany({ where: { projectId, json: { contains: `"userId":"${userId}"` } } });
  announceEngineer(app, projectId);
}
