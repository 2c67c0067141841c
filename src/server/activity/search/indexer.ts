import { vectorOf } from "@/lib/activity/search/terms";
import type { Comment } from "@/lib/reviews/comments/comment";
import { sortKeyOf } from "@/lib/reviews/filter";
import { KIND_TRAITS, type KindName } from "@/lib/reviews/kinds/traits";
import { currentVersion, type Review, type Version } from "@/lib/reviews/review";
import { decisionOn } from "@/lib/reviews/standing";
import type { Db } from "@/server/platform/db/client";
import type { SearchEntry } from "@/server/platform/db/generated/client";
import type { Row } from "@/server/platform/events/area";
import { loadContent, loadContents } from "@/server/platform/events/contents";
import type { Store } from "@/server/platform/events/registry";
import { upsertInto } from "@/server/platform/events/sql";
import type { Transaction } from "@/server/platform/events/transaction";
import { textOfComment, textOfReview } from "./texts";

const MAX_ROWS = 100;
/** A write blocks the embedded database, so a batch ends once it has this many characters of terms. */
const MAX_CHARACTERS = 100_000;

type Changed = { kind: KindName; indexedVersion: number | null } & (
  | ({ isReview: true } & Row<Review>)
  | ({ isReview: false } & Row<Comment>)
);
type Entry = SearchEntry & { titleTerms: string; terms: string };

function changedAfter(db: Db, projectId: string, position: number) {
  return db.$queryRaw<Changed[]>`
    SELECT changed.*, (SELECT version FROM "SearchEntry" WHERE id = changed.id) AS "indexedVersion" FROM (
      (SELECT id, "projectId", position, snapshot, kind, true AS "isReview" FROM "Review"
        WHERE "projectId" = ${projectId} AND position > ${position} ORDER BY position LIMIT ${MAX_ROWS})
      UNION ALL
      (SELECT id, "projectId", position, snapshot, (SELECT kind FROM "Review" WHERE id = "reviewId"), false FROM "Comment"
        WHERE "projectId" = ${projectId} AND position > ${position} ORDER BY position LIMIT ${MAX_ROWS})
    ) changed ORDER BY position LIMIT ${MAX_ROWS}`;
}

const wordsOf = (title: string, text: string) => ({
  size: text.length,
  titleTerms: vectorOf(title),
  terms: vectorOf(`${title}\n${text}`),
});

async function commentEntry(db: Db, { projectId, position, snapshot }: Row<Comment>): Promise<Entry> {
  const { id, reviewId, at } = snapshot;
  const place = { id, projectId, position, reviewId, sortKey: sortKeyOf({ id, openedAt: at }) };
  return { ...place, version: 0, decision: null, ...wordsOf("", await textOfComment(db, projectId, snapshot)) };
}

async function versionEntry(store: Store, row: Row<Review>, version: Version): Promise<Entry> {
  const { id, projectId, position, snapshot } = row;
  const { number, titleRef } = version;
  // A dot sorts before the underscore of the review's own key, so replaced versions are listed after it.
  const place =
    version === currentVersion(snapshot)
      ? { id, sortKey: sortKeyOf(snapshot), decision: null }
      : { id: `${id}.${number}`, sortKey: `${snapshot.openedAt}.${id}.${number}`, decision: decisionOn(version) };
  const words = wordsOf(await loadContent(store.db, projectId, titleRef), await textOfReview(store, row, number));
  return { projectId, position, reviewId: id, version: number, ...place, ...words };
}

/** A replaced version stays findable if it was approved, or decided under a title that the next one does not have. */
function isSearchable(version: Version, index: number, versions: Version[]) {
  const [next, decision] = [versions[index + 1], decisionOn(version)];
  return !next || decision === "approved" || (decision !== null && next.titleRef !== version.titleRef);
}

/** None if the row has no new text, as when only its state has changed. */
async function entriesOf(store: Store, row: Changed): Promise<Entry[]> {
  const latest = row.isReview ? currentVersion(row.snapshot).number : 0;
  if (KIND_TRAITS[row.kind].privateUntilChecked || latest === row.indexedVersion) return [];
  if (!row.isReview) return [await commentEntry(store.db, row)];
  const entries: Entry[] = [];
  for (const version of row.snapshot.versions.filter(isSearchable)) {
    if (version.number >= (row.indexedVersion ?? 0)) entries.push(await versionEntry(store, row, version));
  }
  return entries;
}

const shortTextsOf = (row: Changed) =>
  row.isReview ? [currentVersion(row.snapshot).titleRef] : [row.snapshot.bodyRef, row.snapshot.suggestionRef];

/** Indexes the next rows that have changed. Returns whether more may be left. Several servers can do so at once. */
export async function indexBatch(store: Store, projectId: string): Promise<boolean> {
  const { db } = store;
  const cursor = await db.searchCursor.findUnique({ where: { projectId } });
  const changed = await changedAfter(db, projectId, cursor?.position ?? 0);
  // One query puts the short texts in the cache, where each entry then finds its own.
  await loadContents(db, projectId, changed.flatMap(shortTextsOf));
  const entries: Entry[] = [];
  let characters = 0;
  let last: Changed | undefined;
  for (last of changed) {
    for (const entry of await entriesOf(store, last)) {
      entries.push(entry);
      characters += entry.terms.length;
    }
    if (characters > MAX_CHARACTERS) break;
  }
  if (!last) return false;
  if (entries.length > 0) {
    await db.$executeRaw`${upsertInto("SearchEntry", entries)} WHERE "SearchEntry".position < excluded.position`;
  }
  await db.$executeRaw`INSERT INTO "SearchCursor" VALUES (${projectId}, ${last.position})
    ON CONFLICT ("projectId") DO UPDATE SET position = greatest("SearchCursor".position, excluded.position)`;
  return changed.length === MAX_ROWS || last !== changed.at(-1);
}

/** Raise it when the same rows give other entries. */
export const SEARCH_INDEX_VERSION = 3;

export async function rebuildSearchIndex(store: Store, projectId: string) {
  const { db } = store;
  await db.searchEntry.deleteMany({ where: { projectId } });
  await db.searchCursor.deleteMany({ where: { projectId } });
  while (await indexBatch(store, projectId));
}

/** Removes the entries that were made from any of these contents, and winds the cursor back so that they are rebuilt. */
export async function dropFromSearch(db: Db, projectId: string, refs: string[]) {
  await db.$executeRaw`
    WITH affected AS (
      SELECT DISTINCT id, position FROM (
        SELECT id, position, snapshot FROM "Review" WHERE "projectId" = ${projectId}
        UNION ALL SELECT id, position, snapshot FROM "Comment" WHERE "projectId" = ${projectId}
      ) indexed, regexp_matches(snapshot::text, '[0-9a-f]{64}', 'g') ref WHERE ref[1] = ANY(${refs})
    ), dropped AS (
      DELETE FROM "SearchEntry" WHERE "projectId" = ${projectId} AND split_part(id, '.', 1) IN (SELECT id FROM affected)
    )
    UPDATE "SearchCursor" SET position = least(position, (SELECT min(position) - 1 FROM affected))
    WHERE "projectId" = ${projectId}`;
}

export async function dropErasedFromSearch({ db, projectId, erasedRefs }: Transaction) {
  if (erasedRefs.length > 0) await dropFromSearch(db, projectId, erasedRefs);
}
