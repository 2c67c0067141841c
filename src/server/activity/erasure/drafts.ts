// Unsaved drafts live only in the browser. After an erasure the browser sends each one here to be cleaned, so that the
// erased secret is never sent to a browser.
import { z } from "zod";
import { type Erasure, withoutTexts } from "@/lib/platform/events/erasure";
import { placeholderOf } from "@/lib/platform/events/placeholders";
import { stringsIn } from "@/lib/platform/text/map-strings";
import type { Version } from "@/lib/reviews/review";
import { membershipsOf } from "@/server/identity/auth/permissions";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import { reviews } from "@/server/reviews/areas";
import { passagesWith } from "./fingerprints";

export const draftInput = z.object({
  /** Parts between colons. One is the id of the project, review, task or worktree that the draft belongs to. */
  name: z.string().max(5_000),
  /** Plain text or JSON, as the browser stores it. */
  text: z.string(),
});

/** An edit names the version that it started from by number or by digest. */
const edit = z.union([z.object({ base: z.int() }), z.object({ digest: z.string() })]);
const passages = z.array(
  z.looseObject({ version: z.int(), anchor: z.looseObject({}), suggestion: z.string().optional() }),
);

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * The erased versions of the draft's review. `isChosen` means that an owner erased the version itself, not a secret in
 * it.
 */
async function erasedVersions(db: Db, projectIds: string[], name: string) {
  const where = { id: { in: name.split(":") }, projectId: { in: projectIds } };
  const row = await db.review.findFirst({ where, select: ROW_FIELDS });
  const erased = row ? typedRow(reviews, row).snapshot.versions.filter(({ erased }) => erased) : [];
  if (!row || erased.length === 0) return [];
  const erasures = await db.erasure.findMany({ where: { projectId: row.projectId } });
  const chosen = erasures.flatMap(({ snapshot }) => (snapshot as unknown as Erasure).versionDigests ?? []);
  return erased.map((version) => ({ ...version, isChosen: chosen.includes(version.digest) }));
}

/** The secret in a chosen version is unknown, so a draft based on it is dropped entirely, and this returns null. */
function withoutCopies(draft: unknown, erased: (Version & { isChosen: boolean })[]) {
  const from = edit.safeParse(draft).data;
  const base =
    from && erased.find(({ number, digest }) => ("base" in from ? number === from.base : digest === from.digest));
  if (base?.isChosen) return null;
  const threads = passages.safeParse(draft).data;
  if (!threads?.some(({ version }) => erased.some(({ number }) => number === version))) return draft;
  return threads.map((thread) => {
    const version = erased.find(({ number }) => number === thread.version);
    const suggestion = version?.isChosen ? undefined : thread.suggestion;
    return version ? { ...thread, anchor: placeholderOf("anchor"), suggestion } : thread;
  });
}

/** Whether the draft belongs to a project that the person has left. Later erasures there would miss it. */
async function isOfFormerProject(db: Db, userId: string, name: string) {
  const ids = name.split(":");
  const found = await db.$queryRaw<unknown[]>`
    SELECT id FROM "Member" WHERE "userId" = ${userId} AND role IS NULL AND "projectId" IN (
      SELECT unnest(${ids}::text[])
      UNION ALL SELECT "projectId" FROM "Review" WHERE id = ANY(${ids})
      UNION ALL SELECT "projectId" FROM "Task" WHERE id = ANY(${ids})
      UNION ALL SELECT "projectId" FROM "Worktree" WHERE id = ANY(${ids}))`;
  return found.length > 0;
}

/** Returns the draft without what the caller's projects have erased, or null if it needs no change. */
export async function cleanDraft({ app, actor }: Context, { name, text }: z.infer<typeof draftInput>) {
  if (await isOfFormerProject(app.db, actor.userId, name)) return { text: "" };
  const projectIds = (await membershipsOf(app.db, actor)).map(({ projectId }) => projectId);
  const json = parsed(text);
  const isJson = typeof json === "string" || (typeof json === "object" && json !== null);
  const draft = isJson ? json : text;
  const kept = withoutCopies(draft, await erasedVersions(app.db, projectIds, name));
  if (kept === null) return { text: "" };
  const fingerprints = await app.db.erasedText.findMany({ where: { projectId: { in: projectIds } } });
  const found = passagesWith(app.secret, fingerprints, stringsIn(kept));
  if (found.length === 0 && kept === draft) return null;
  const clean = found.length > 0 ? withoutTexts(kept, found) : kept;
  return { text: isJson ? JSON.stringify(clean) : (clean as string) };
}
