import { existsSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "@/lib/platform/refusal";
import { type Change, changedBoard, changedFields, findItem } from "@/lib/state-files/workbench/change";
import { workbenchFormat } from "@/lib/state-files/workbench/format";
import { readProjectSchema } from "@/lib/state-files/workbench/project-schema";
import { acceptanceOf } from "@/lib/state-files/workbench/scaffold";
import { pathOf, schemaPathOf, type WorkbenchFile } from "@/lib/state-files/workbench/schema";
import { StateFile } from "../manager";
import { readDocument } from "../read";

export function formatIn(root: string | null, file: WorkbenchFile) {
  try {
    const schema = root && readDocument(root, schemaPathOf(file));
    return workbenchFormat(file, schema ? readProjectSchema(file, schema.value) : null);
  } catch (error) {
    // Flatten to one message, because the error's pointers refer to the schema and not to the file being checked.
    throw error instanceof Refusal ? new Refusal("invalid", error.message.replaceAll("\n", " ")) : error;
  }
}

export const workbenchFile = (root: string, file: WorkbenchFile) =>
  new StateFile(root, pathOf(file), formatIn(root, file));

export const hasFile = (root: string, path: string) => existsSync(join(root, path));

export function existingFile(root: string, file: WorkbenchFile) {
  if (hasFile(root, pathOf(file))) return workbenchFile(root, file);
  throw new Refusal("not_found", `There is no ${pathOf(file)} in this worktree. Run \`countersign state init\`.`);
}

export const acceptanceIn = (root: string) => acceptanceOf(readDocument(root, schemaPathOf("task_board"))?.value);

export function getState(root: string, { board, task }: { board?: boolean; task?: string }): unknown {
  const { value } = existingFile(root, board || task ? "task_board" : "agent_state").require();
  return task ? findItem(value, task) : value;
}

/** Returns the updated agent state or task. */
export async function updateState(root: string, change: Change): Promise<unknown> {
  const { task } = change;
  if (task === undefined) return existingFile(root, "agent_state").update((state) => changedFields(state, change));
  let item: unknown;
  await existingFile(root, "task_board").update((current) => {
    const changed = changedBoard(current, task, change);
    // Running the commands here would let anything that may update state run a program.
    if (changed.item.status === "done" && changed.before?.status !== "done" && acceptanceIn(root).length > 0) {
      throw new Refusal(
        "invalid",
        "A task is done only once the acceptance commands pass. Run `countersign state done ID`.",
      );
    }
    item = changed.item;
    return changed.board;
  });
  return item;
}
