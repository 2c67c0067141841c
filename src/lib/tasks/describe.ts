// Tasks as plain text, for a terminal.
import { printable } from "@/lib/platform/text/printable";
import type { AcceptanceCommand } from "./acceptance";
import type { RunResult, TaskSummary } from "./task";

export function describeTaskStatus({ status, doneAt, archival, evidence, planState }: TaskSummary): string {
  if (doneAt) return evidence ? "done" : "done (imported)";
  if (archival) return `unverified (${archival.reason})`;
  return planState === "approved_in_terminal" && status === "intaking" ? "approved in terminal" : status;
}

export const describeTask = (task: TaskSummary) =>
  `${task.id}  ${describeTaskStatus(task).padEnd(24)}  ${task.risk.padEnd(8)}  ${printable(task.title)}`;

export const describeCommand = ({ command, source }: AcceptanceCommand) =>
  `${printable(command)}  (from the ${source === "plan" ? "approved plan" : "project's settings"})`;

export const describeResult = ({ command, exitCode }: RunResult) =>
  `${exitCode === 0 ? "passed" : exitCode === null ? "killed" : `failed (exit ${exitCode})`}  ${printable(command)}`;

export const describeCommands = (id: string, commands: AcceptanceCommand[]) =>
  [`The acceptance commands of task ${id}:`, ...commands.map(describeCommand)].join("\n  ");

export const describeAssurance = ({ commit, results }: { commit: string; results: RunResult[] }, task: TaskSummary) =>
  `${[`Recorded for commit ${commit.slice(0, 7)}:`, ...results.map(describeResult)].join("\n  ")}\n${describeTask(task)}`;
