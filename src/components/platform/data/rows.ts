import type { InfiniteData } from "@tanstack/react-query";

interface Row {
  id: string;
  /** Of two copies, the one with the higher position is the newer. */
  position: number;
}

/** The known rows, each replaced by its newer copy, followed by those that are new. */
export function withNewer<Item extends Row>(known: Item[], changed: Item[]): Item[] {
  const rows = new Map(known.map((row) => [row.id, row]));
  for (const row of changed) if (row.position > (rows.get(row.id)?.position ?? 0)) rows.set(row.id, row);
  return [...rows.values()];
}

interface ListRules<Item> {
  belongs(item: Item): boolean;
  /** Sorts as text, and is what a page's `nextCursor` holds. */
  keyOf(item: Item): string;
  ascending?: boolean;
}

type Page<Item> = { items: Item[]; nextCursor: string | null };

/** Puts each changed row on the page that covers its key. One beyond the last loaded page comes with the next. */
export function patchPages<Item extends Row>(
  list: InfiniteData<Page<Item>>,
  changed: Item[],
  { belongs, keyOf, ascending }: ListRules<Item>,
) {
  if (changed.length === 0) return list;
  const precedes = (a: string, b: string) => (ascending ? a <= b : a >= b);
  const changedIds = new Set(changed.map(({ id }) => id));
  const listed = list.pages.flatMap(({ items }) => items.filter(({ id }) => changedIds.has(id)));
  const arriving = withNewer(listed, changed).filter(belongs);
  if (listed.length + arriving.length === 0) return list;
  const pageOf = (item: Item) =>
    list.pages.findIndex(({ nextCursor }) => nextCursor === null || precedes(keyOf(item), nextCursor));
  const pages = list.pages.map((page, index) => {
    const items = [
      ...page.items.filter(({ id }) => !changedIds.has(id)),
      ...arriving.filter((item) => pageOf(item) === index),
    ];
    return { ...page, items: items.sort((a, b) => (precedes(keyOf(a), keyOf(b)) ? -1 : 1)) };
  });
  return { ...list, pages };
}
