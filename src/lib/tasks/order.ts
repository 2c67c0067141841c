import { sortKeyOf } from "@/lib/platform/text/sort-key";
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
function byTitle(task: Sortable) {
  const title = sortKeyOf(task.text.slice(0, TITLE_LETTERS)).replace(/\d+/g, (digits) => digits.padStart(6, "0"));
  return `${title.slice(0, TITLE_LETTERS).toWellFormed()}\n${latest(task)}`;
}

const KEYS: Record<Order, (task: Sortable) => string> = {
  latest,
  oldest,
  risk: (task) => `${RISKS.length - RISKS.indexOf(task.risk)}${latest(task)}`,
  title: byTitle,
};

/** A task's place in a list. It sorts as text, and is the cursor that continues after it. */
export const taskKeyOf = (task: Sortable, order: Order = "latest") => KEYS[order](task);

/** The position of the task that a key in this order was made from. */
export function positionIn(key: string, order: Order) {
  const digits = Number(key.slice(-DIGITS));
  return order === "oldest" ? digits : 10 ** DIGITS - 1 - digits;
}

export const sortedByKey = <Item>(items: Item[], keyOf: (item: Item) => string) =>
  items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ item }) => item);
