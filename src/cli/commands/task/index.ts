import type { Command } from "commander";
import { addGrouped } from "../../help";
import { addAssuring } from "./assure";
import { addChanging, addRecording } from "./change";
import { addFiles } from "./files";
import { addReading } from "./read";
import { addWork } from "./work";

export function addTask(program: Command) {
  const task = program.command("task").description("list, move, verify, import and export tasks");
  addGrouped(task, {
    "Read:": [addReading],
    "Change:": [addChanging],
    "Do the work:": [addAssuring, addWork],
    "Dev Flow:": [addFiles, addRecording],
  });
}
