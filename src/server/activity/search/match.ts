import type { Db } from "@/server/platform/db/client";
import { Prisma } from "@/server/platform/db/generated/client";

/**
 * How many of the latest entries are scanned first: enough to fill a page for a word that is in a tenth of all texts.
 */
const RECENT = 250;

export interface Hit {
  id: string;
  reviewId: string;
  sortKey: string;
  size: number;
  /** 0 for a comment. */
  version: number;
}

interface Wanted {
  projectIds: string[];
  /** Whether the title alone must match, or must not. */
  inTitle: boolean;
  tsquery: string;
  /** On `entry` and `review`. */
  conditions: Prisma.Sql[];
  /** The only reviews that can meet the conditions, if they are few. */
  reviewIds: string[] | null;
  before: string;
  count: number;
}

const COLUMNS = Prisma.raw(`id, "projectId", "reviewId", "sortKey", size, version, decision`);

/** The newest of `entries` that meet the conditions. They are sorted first, so reviews are read only until the page is full. */
const newestOf = (db: Db, entries: Prisma.Sql, { conditions, count }: Wanted) => db.$queryRaw<Hit[]>`
  SELECT id, "reviewId", "sortKey", size, version
  FROM (SELECT * FROM (${entries}) unsorted ORDER BY "sortKey" DESC OFFSET 0) entry
  WHERE (SELECT ${Prisma.join(conditions, " AND ")} FROM "Review" review WHERE review.id = entry."reviewId")
  ORDER BY "sortKey" DESC LIMIT ${count}`;

/**
 * Newest first. The index is quick for a rare word and reading backwards for a common one, and the planner
 * cannot tell them apart by a prefix. So the latest entries are read first, and the index is asked if they fall short.
 */
export async function findHits(db: Db, wanted: Wanted): Promise<Hit[]> {
  const { projectIds, inTitle, tsquery, reviewIds, before, count } = wanted;
  const query = Prisma.sql`${tsquery}::tsquery`;
  const titleMatches = Prisma.sql`"titleTerms" @@ ${query}`;
  const matches = inTitle ? titleMatches : Prisma.sql`terms @@ ${query} AND NOT ${titleMatches}`;
  const recent = await newestOf(
    db,
    Prisma.sql`SELECT ${COLUMNS} FROM (
      SELECT own.* FROM unnest(${projectIds}::text[]) project, LATERAL (
        SELECT * FROM "SearchEntry" WHERE "projectId" = project AND "sortKey" < ${before}
        ORDER BY "sortKey" DESC LIMIT ${RECENT}
      ) own ORDER BY "sortKey" DESC LIMIT ${RECENT}
    ) latest WHERE ${matches}`,
    wanted,
  );
  if (recent.length === count) return recent;
  const isCandidate = reviewIds ? Prisma.sql`AND "reviewId" = ANY(${reviewIds})` : Prisma.empty;
  // OFFSET 0 stops the outer conditions from being pushed down, which forces the planner to use the word index.
  return newestOf(
    db,
    Prisma.sql`SELECT * FROM (SELECT ${COLUMNS} FROM "SearchEntry" WHERE ${matches} OFFSET 0) matching
      WHERE "projectId" = ANY(${projectIds}) AND "sortKey" < ${before} ${isCandidate}`,
    wanted,
  );
}

/** For the transaction that searches. Reading every entry would unpack every text's words. */
export const preferIndexes = (db: Db) =>
  db.$executeRaw`SELECT set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`;
