import { z } from "zod";
import { tsqueryOf } from "@/lib/activity/search/terms";
import { queryTerms } from "@/lib/activity/search/words";
import { MAX_QUERY_LENGTH } from "@/lib/platform/limits";
import { isBetweenPeople } from "@/lib/reviews/delivery";
import { KIND_NAMES } from "@/lib/reviews/kinds/traits";
import { projectsAllowing } from "@/server/identity/auth/permissions";
import type { Actor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { Prisma } from "@/server/platform/db/generated/client";
import { filtersOf, listInput } from "@/server/reviews/list";
import { readableBy } from "@/server/reviews/readable";
import { findHits, preferIndexes } from "./match";
import { presentHits } from "./present";

export const searchInput = listInput.omit({ waitingForMe: true, toApply: true }).extend({
  q: z.string().max(MAX_QUERY_LENGTH, `Search for at most ${MAX_QUERY_LENGTH} characters.`),
  in: z.enum(["reviews", "comments"]).optional(),
  limit: z.int().min(1).max(50).default(20),
});
type Input = z.infer<typeof searchInput>;

/** A cursor is a sort key behind one of these. */
const TITLES = "title.";
const TEXTS = "text.";
const AFTER_ALL_KEYS = "~";
const MAX_CANDIDATES = 200;

/** Leaves out the comments on questions and permission prompts. */
const NOT_BETWEEN_PEOPLE = Prisma.sql`(entry.version > 0 OR review.kind <> ALL(${KIND_NAMES.filter(isBetweenPeople)}))`;

const conditionsOf = (actor: Actor, { state, kind, ownerId, in: place }: Input) =>
  [
    readableBy(actor),
    actor.kind === "agent" && NOT_BETWEEN_PEOPLE,
    state && Prisma.sql`coalesce(entry.decision, review.state) = ${state}`,
    ...filtersOf({ kind, ownerId }),
    place && Prisma.sql`(entry.version > 0) = ${place === "reviews"}`,
  ].filter((condition) => condition instanceof Prisma.Sql);

/** The reviews that can meet a narrow filter, which rules out most of a common word's entries before they are sorted. */
async function candidateIds(db: Db, projectIds: string[], input: Input) {
  const filters = filtersOf(input);
  if (filters.length === 0) return null;
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Review" WHERE "projectId" = ANY(${projectIds}) AND ${Prisma.join(filters, " AND ")}
    UNION ALL SELECT "reviewId" FROM "SearchEntry"
      WHERE "projectId" = ANY(${projectIds}) AND decision = ${input.state ?? null}
    LIMIT ${MAX_CANDIDATES + 1}`;
  return rows.length > MAX_CANDIDATES ? null : rows.map(({ id }) => id);
}

/** Reviews whose title matches come first, then other reviews and comments; each group newest first. */
export async function search({ app, actor }: Context, input: Input) {
  const { db } = app;
  const projectIds = await projectsAllowing(db, actor, "read", input.projectId);
  const terms = queryTerms(input.q);
  if (terms.length === 0) return { items: [], nextCursor: null };
  const { limit } = input;
  const cursor = input.cursor ?? TITLES + AFTER_ALL_KEYS;
  const reviewIds = await candidateIds(db, projectIds, input);
  if (reviewIds?.length === 0) return { items: [], nextCursor: null };
  const wanted = { projectIds, tsquery: tsqueryOf(terms), conditions: conditionsOf(actor, input), reviewIds };

  const hits = await db.$transaction(async (transaction) => {
    await preferIndexes(transaction);
    async function group(name: string, count: number) {
      const before = cursor.startsWith(name) ? cursor.slice(name.length) : AFTER_ALL_KEYS;
      const found = await findHits(transaction, { ...wanted, inTitle: name === TITLES, before, count });
      return found.map((hit) => ({ ...hit, cursor: name + hit.sortKey }));
    }
    const titles = cursor.startsWith(TITLES) && input.in !== "comments" ? await group(TITLES, limit + 1) : [];
    return titles.length > limit ? titles : [...titles, ...(await group(TEXTS, limit + 1 - titles.length))];
  });
  const page = hits.slice(0, limit);
  return {
    items: await presentHits(app, page, terms),
    nextCursor: hits.length > limit ? (page.at(-1)?.cursor ?? null) : null,
  };
}
