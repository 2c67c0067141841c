import { memoizeWeak } from "@/lib/platform/memoize";
import { RISKS } from "@/lib/platform/validation/risk";
import type { Facets } from "./board";

export const ORDER_LABELS = {
  latest: "Latest change",
  oldest: "Oldest change",
  risk: "Highest risk",
  title: "Title",
} as const;
export type Order = keyof typeof ORDER_LABELS;
export const ORDERS = Object.keys(ORDER_LABELS) as [Order, ...Order[]];

type Sortable = Pick<Facets, "risk" | "text"> & { position: number };

const DIGITS = 10;
const TITLE_LETTERS = 64;
export const MAX_KEY_LENGTH = TITLE_LETTERS + 1 + DIGITS;

const oldest = ({ position }: Sortable) => String(position).padStart(DIGITS, "0");
const latest = ({ position }: Sortable) => String(10 ** DIGITS - 1 - position).padStart(DIGITS, "0");

/** Numbers are padded, so that "Step 2" comes before "Step 10". */
const byTitle = memoizeWeak((task: Sortable) => {
  const title = task.text.slice(0, TITLE_LETTERS).replace(/\d+/g, (digits) => digits.padStart(6, "0"));
  return `${title.slice(0, TITLE_LETTERS)}\n${latest(task)}`;
});

const KEYS: Record<Order, (task: Sortable) => string> = {
  latest,
  oldest,
  risk: (task) => `${RISKS.length - RISKS.indexOf(task.risk)}${latest(task)}`,
  title: byTitle,
};

/** A task's place in a list. It sorts as text, and is the cursor that continues after it. */
export const taskKeyOf = (task: Sortable, order: Order = "latest") => KEYS[order](task);

export const sortedByKey = <Item>(items: Item[], keyOf: (item: Item) => string) =>
  items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ item }) => item);

/** The first `count` whose keys come `after` this one, of tasks that are given latest first. It sorts only a few at a time. */
export function firstInOrder<Task extends Sortable>(tasks: Task[], count: number, order: Order = "latest", after = "") {
  const keyOf = KEYS[order];
  let kept: { task: Task; key: string }[] = [];
  const best = () => kept.sort((a, b) => (a.key < b.key ? -1 : 1)).slice(0, count);
  let bar: string | undefined;
  for (const task of order === "oldest" ? tasks.toReversed() : tasks) {
    const key = keyOf(task);
    if (key <= after || (bar && key > bar)) continue;
    kept.push({ task, key });
    // These two come in their own order.
    if (kept.length === count && (order === "latest" || order === "oldest")) break;
    if (kept.length < 8 * count) continue;
    kept = best();
    bar = kept.at(-1)?.key;
  }
  return best().map(({ task }) => task);
}
