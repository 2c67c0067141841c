import { type Command, forEachChild, parse, type SyntaxNode } from "unbash";
import { resolveFrom } from "./paths";

/** A file in the repository that a hook runs. */
export interface Script {
  path: string;
  /** It is the program itself, and so needs its executable bit. */
  isProgram: boolean;
}

/** Past these a command is a program of its own, and slow to parse. */
const MAX_COMMAND_LENGTH = 8192;
const MAX_BRACKETS = 12;
const PROJECT_FOLDER = /^\$(?:CLAUDE_PROJECT_DIR|\{CLAUDE_PROJECT_DIR(?::-\.)?\})\//;
const INTERPRETER = /^(?:(?:ba|z)?sh|node|python3?|ruby|perl|pwsh|bun|deno|uv|npx|tsx|run)$/;
/** After one of these commands, a script may be optional or in another folder. */
const ENDS_ANALYSIS = /^(?:cd|pushd|test|\[|command)$/;

function commandsIn(node: SyntaxNode, found: (Command | null)[] = []) {
  if (node.type === "Command") found.push(node);
  else if (node.type === "If" || node.type === "TestCommand") found.push(null);
  else forEachChild(node, (child) => void commandsIn(child, found));
  return found;
}

function scriptOf(words: string[]): Script[] {
  const position = words.findIndex((word) => !INTERPRETER.test(word));
  const word = (words[position] ?? "").replace(PROJECT_FOLDER, "./");
  const isPath = /^[\p{L}\p{N}_. -]+(?:\/[\p{L}\p{N}_.@ -]+)+$/u.test(word) && !word.startsWith("-");
  const path = isPath && resolveFrom("", word);
  return path && !path.startsWith("node_modules/") ? [{ path, isProgram: position === 0 }] : [];
}

/** The scripts that a hook is sure to run. With `args` no shell reads the command. */
export function scriptsOf(command: string, args?: string[]): Script[] {
  if (args) return scriptOf([command, ...args]);
  if (command.length > MAX_COMMAND_LENGTH || command.split(/[({`]/).length > MAX_BRACKETS) return [];
  const scripts: Script[] = [];
  for (const found of commandsIn(parse(command))) {
    if (!found || ENDS_ANALYSIS.test(found.name?.value ?? "")) break;
    const words = [found.name, ...found.args].map((word) => (word?.type === "Word" ? word.value : ""));
    scripts.push(...scriptOf(words));
  }
  return scripts;
}
