import { LRUCache } from "lru-cache";
import { digestOfText } from "@/lib/platform/digest";
import type { ContentReader, ContentRef } from "@/lib/platform/events/decider";
import { PLACEHOLDERS } from "@/lib/platform/events/placeholders";
import type { Db } from "../db/client";
import { isErased, onErasure, tombstoneOf } from "./erased";

export interface StoredContent {
  digest: ContentRef;
  json: string;
}

/** `salt` is white space, which changes the digest and not the value. */
export function contentOf(projectId: string, value: unknown, salt = ""): StoredContent {
  // As JSON, any string survives Postgres: NUL and unpaired surrogates too.
  // A text that is written again after its erasure is padded, which gives it a row of its own.
  for (let json = JSON.stringify(value) + salt; ; json += " ") {
    const digest = digestOfText(json);
    if (!isErased(projectId, digest)) return { digest, json };
  }
}

// A digest always stands for the same content, so only an erasure makes a copy stale.
const cache = new LRUCache<string, string>({ maxSize: 16_000_000, sizeCalculation: (json) => json.length + 100 });
const keyOf = (projectId: string, digest: ContentRef) => `${projectId}/${digest}`;

onErasure(() => cache.clear());

export function cacheContents(projectId: string, contents: Iterable<StoredContent>) {
  // The content may have been read just before it was erased.
  for (const { digest, json } of contents) if (!isErased(projectId, digest)) cache.set(keyOf(projectId, digest), json);
}

/** What the content table holds now, without the cache. */
export const selectContents = (db: Db, projectId: string, refs: ContentRef[]) => db.$queryRaw<StoredContent[]>`
  SELECT digest, json FROM "Content" WHERE "projectId" = ${projectId} AND digest = ANY(${refs})`;

/** Fetches all of `refs` at once, and returns a function that reads any of them. */
export async function loadContents(
  db: Db,
  projectId: string,
  refs: (ContentRef | null)[],
  unstored?: Map<ContentRef, StoredContent>,
): Promise<ContentReader> {
  const found = new Map(
    refs
      .filter((ref) => ref !== null)
      .map((ref) => [ref, PLACEHOLDERS.get(ref) ?? unstored?.get(ref)?.json ?? cache.get(keyOf(projectId, ref))]),
  );
  const missing = [...found].filter(([, json]) => json === undefined).map(([ref]) => ref);
  if (missing.length > 0) {
    const rows = await selectContents(db, projectId, missing);
    cacheContents(projectId, rows);
    for (const { digest, json } of rows) found.set(digest, json);
  }
  return (ref: ContentRef | null) => {
    if (ref === null) return null;
    const json = tombstoneOf(projectId, ref) ?? found.get(ref);
    if (json === undefined) throw new Error(`Content ${ref} is missing. Run "countersign verify".`);
    return JSON.parse(json);
  };
}

export const loadContent = async <Value = string>(db: Db, projectId: string, ref: ContentRef) =>
  (await loadContents(db, projectId, [ref]))<Value>(ref);
