import { LRUCache } from "lru-cache";
import { mainSideOf } from "@/lib/harness/change-sets/actions";
import type { FileLine } from "@/lib/platform/markdown/anchor";
import { SourceMap } from "@/lib/platform/markdown/source-map";
import { documentText, fileText, type Text } from "@/lib/reviews/comments/place";
import { openChangeSet } from "@/server/harness/change-sets/find";
import type { Db } from "@/server/platform/db/client";
import { onErasure } from "@/server/platform/events/erased";
import { type ReviewRow, versionOf } from "../find";
import { openVersion } from "../versions";

export type Reviewed = Pick<ReviewRow, "projectId" | "snapshot">;

// Keyed by digests, so an entry cannot go stale, unless it is erased.
const maps = new LRUCache<string, SourceMap, string>({
  maxSize: 5_000_000,
  sizeCalculation: ({ source }) => source.length + 1_000,
  memoMethod: (_key, _stale, { context: markdown }) => new SourceMap(markdown),
});
onErasure(() => maps.clear());

export async function openDocument(db: Db, row: Reviewed, number: number) {
  const { digest, markdown } = await openVersion(db, row, number);
  let map: SourceMap | undefined;
  return { markdown, mapOf: () => (map ??= maps.memo(digest, { context: markdown })) };
}

/** A version's document, or one of its files. Null if the version is erased or has no such file. */
export async function openText(db: Db, row: Reviewed, number: number, file?: FileLine): Promise<Text | null> {
  if (versionOf(row.snapshot, number).erased) return null;
  if (!file) {
    const { markdown, mapOf } = await openDocument(db, row, number);
    return documentText(markdown, mapOf);
  }
  if (row.snapshot.kind !== "change_set") return null;
  const { changes } = (await openChangeSet(db, row, number)).content;
  const side = changes.find((change) => mainSideOf(change).real === file.path)?.[file.side];
  return side ? fileText(side.text) : null;
}
