import { acceptanceIn, existingFile } from "@/connector/state-files/workbench/files";
import { Refusal } from "@/lib/platform/refusal";
import { changedBoard } from "@/lib/state-files/workbench/change";
import type { RunResult } from "@/lib/tasks/task";
import { runCommand } from "./assure";

/** Marks a task of the board as done if the project's acceptance commands pass. */
export async function finishItem(root: string, id: string, timeoutMs?: number) {
  const commands = acceptanceIn(root);
  if (commands.length === 0) {
    throw new Refusal(
      "invalid",
      'The board has no acceptance command. Run `countersign state init --acceptance "COMMAND"`.',
    );
  }
  const board = existingFile(root, "task_board");
  const finished = (current: unknown) => changedBoard(current, id, { set: { status: "done" } }).board;
  // Validate first, so that an invalid board is refused before a long test run.
  const before = board.require();
  await board.render(finished(before.value), before);
  const results: RunResult[] = [];
  for (const command of commands) results.push(await runCommand(command, root, timeoutMs));
  const done = results.every(({ exitCode }) => exitCode === 0);
  if (done) await board.update(finished);
  return { id, done, results };
}
