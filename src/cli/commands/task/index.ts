import type { Command } from "commander";
import { addAssuring } from "./assure";
import { addChanging } from "./change";
import { addFiles } from "./files";
import { addReading } from "./read";
import { addWork } from "./work";

export function addTask(program: Command) {
  const task = program.command("task").description("list, move, verify, import and export tasks");
  for (const addTo of [addReading, addChanging, addAssuring, addWork, addFiles]) addTo(task);
}
