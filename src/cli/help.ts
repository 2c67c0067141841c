import type { Command } from "commander";

/** Each file in commands/ exports functions that add a command to its parent. */
type Add = (parent: Command) => void;

/** Adds commands under the headings that `--help` shows. */
export function addGrouped(parent: Command, groups: Record<string, Add[]>) {
  for (const [heading, commands] of Object.entries(groups)) {
    parent.commandsGroup(heading);
    for (const addTo of commands) addTo(parent);
  }
  parent.commandsGroup("More:").helpCommand("help [command]", "show a command's options");
}

export const examples = (...lines: string[]) =>
  ["after", `\nExamples:\n${lines.map((line) => `  countersign ${line}`).join("\n")}`] as const;
