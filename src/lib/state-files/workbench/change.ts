import { z } from "zod";
import { type Loose, objectIn, textIn } from "@/lib/platform/loose";
import { Refusal } from "@/lib/platform/refusal";
import { pointerTo } from "@/lib/platform/validation/schema";
import { InvalidState } from "../faults";
import { itemsOf, withItems } from "./board";

const NEW_TASK = "new";
const lists = z.record(z.string(), z.array(z.unknown())).optional();

export const changeSchema = z.object({
  task: z.string().optional().describe(`A board task's id, or "${NEW_TASK}" to add one. Leave it out for agent state.`),
  set: z.record(z.string(), z.unknown()).optional().describe("Fields to replace."),
  append: lists.describe("Items to add to lists. An item that is there already is not added again."),
  remove: lists.describe("Items to take out of lists."),
});
export type Change = z.infer<typeof changeSchema>;

function listAt(fields: Loose, key: string): unknown[] {
  const list = Object.hasOwn(fields, key) ? fields[key] : [];
  if (Array.isArray(list)) return list;
  throw new InvalidState("Nothing was changed.", [{ pointer: pointerTo([key]), message: "This is not a list." }]);
}

function without(items: unknown[], unwanted: unknown[]) {
  const texts = new Set(unwanted.map((item) => JSON.stringify(item)));
  return items.filter((item) => !texts.has(JSON.stringify(item)));
}

export function changedFields(current: unknown, { set, append = {}, remove = {} }: Change): Loose {
  let fields = { ...objectIn(current), ...set };
  for (const [key, items] of Object.entries(remove)) fields = { ...fields, [key]: without(listAt(fields, key), items) };
  for (const [key, items] of Object.entries(append)) {
    const list = listAt(fields, key);
    fields = { ...fields, [key]: [...list, ...without([...new Set(items)], list)] };
  }
  return fields;
}

export function findItem(board: unknown, id: string): Loose {
  const item = itemsOf(board).find((candidate) => candidate.id === id);
  if (item) return item;
  throw new Refusal("not_found", "task_board.json has no task with that id.");
}

function blankItem(items: Loose[]): Loose {
  const highest = items.reduce((most, { id }) => Math.max(most, Number(/\d+$/.exec(textIn(id))?.[0] ?? 0)), 0);
  const id = `T-${String(highest + 1).padStart(3, "0")}`;
  return { id, goal: undefined, owner: "builder", acceptance: [], status: "todo" };
}

/** The board with one task changed or added, and that task before and after. */
export function changedBoard(board: unknown, id: string, change: Change) {
  const items = itemsOf(board);
  const before = id === NEW_TASK ? null : findItem(board, id);
  const item = changedFields(before ?? blankItem(items), change);
  return { before, item, board: withItems(board, before ? items.with(items.indexOf(before), item) : [...items, item]) };
}
