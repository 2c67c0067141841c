// What the dashboard shows of a workbench. A project's schema may differ from the built-in one, so nothing is assumed.
import { z } from "zod";
import { objectIn, textIn, textsIn } from "@/lib/platform/loose";
import { clip } from "@/lib/platform/text/clip";
import { itemsOf } from "./board";

const MAX_ITEMS = 2_000;
const MAX_LISTED = 20;
const MAX_LENGTH = 500;

const text = z.string().max(2 * MAX_LENGTH);
const texts = z.array(text).max(MAX_LISTED);

export const faultsField = z.array(z.object({ pointer: text, message: text })).max(MAX_LISTED);

const board = z.object({
  items: z.array(z.object({ id: text, goal: text, owner: text, status: text, acceptance: texts })).max(MAX_ITEMS),
  total: z.int().min(0),
});
const state = z.object({
  activeId: text,
  nextAction: text,
  blockers: texts,
  assumptions: texts,
  touched: z.int().min(0),
});

/** With faults, `shown` is the last that was good. With neither, there is no such file. */
const fileOf = <Shown extends z.ZodType>(shown: Shown) => z.object({ shown: shown.nullable(), faults: faultsField });

export const workbenchSchema = z.object({ task_board: fileOf(board), agent_state: fileOf(state) });
export type WorkbenchView = z.infer<typeof workbenchSchema>;

const shown = (value: unknown) => clip(textIn(value), MAX_LENGTH);
const listed = (value: unknown) => textsIn(value).slice(0, MAX_LISTED).map(shown);

export const faultsToShow = (faults: z.infer<typeof faultsField>) =>
  faults.slice(0, MAX_LISTED).map(({ pointer, message }) => ({ pointer: shown(pointer), message: shown(message) }));

export function boardToShow(value: unknown): z.infer<typeof board> {
  const all = itemsOf(value);
  // If there are too many, done items are dropped first.
  const kept = all.length > MAX_ITEMS ? all.toSorted((a, b) => +(a.status === "done") - +(b.status === "done")) : all;
  const items = kept.slice(0, MAX_ITEMS).map(({ id, goal, owner, status, acceptance }) => ({
    id: shown(id),
    goal: shown(goal),
    owner: shown(owner),
    status: shown(status),
    acceptance: listed(acceptance),
  }));
  return { items, total: all.length };
}

export function stateToShow(value: unknown): z.infer<typeof state> {
  const { active_task_id, next_action, blockers, assumptions, touched_files } = objectIn(value);
  return {
    activeId: shown(active_task_id),
    nextAction: shown(next_action),
    blockers: listed(blockers),
    assumptions: listed(assumptions),
    touched: textsIn(touched_files).length,
  };
}
