// Skills, slash commands and subagents can run shell commands that Claude Code shows to no hook. So the write gate reads
// their files, and judges those commands beforehand.
import { escapeRegExp } from "es-toolkit";
import { shellQuote } from "@/lib/platform/text/shell-quote";
import { isIgnored, listOfField, readFrontmatter, textOfField } from "../frontmatter";

export type Shell = "bash" | "powershell";
export type DefinitionKind = "skill" | "agent";

/** The text of each file that may define this name. */
export type FindDefinitions = (kind: DefinitionKind, name: string) => string[];

export interface Judge {
  definitionsOf: FindDefinitions;
  linePasses(line: string, shell: Shell): boolean;
  /** Whether a subagent may work in a new worktree. */
  mayIsolate(): boolean;
}

/**
 * Claude Code's own skills for reading up on something. They have no file. Those with an everyday name, such as
 * `verify`, are left out, since a skill in a folder that the write gate does not know may have replaced them.
 */
const BUILT_IN_SKILLS = new Set([
  "claude-api",
  "deep-research",
  "keybindings-help",
  "plugin-authoring",
  "workflow-authoring",
]);

/** These look ahead, so that a false match cannot hide a true one. */
const INLINE_SHELL = [/(?<=^|\s)!(?=`([^`]+)`)/g, /```!(?=([\s\S]*?)```)/g];
const PLAIN_ARGUMENTS = /^[\w ./:@=,+-]*$/;
const UNKNOWN_TEXT = "\0";

function read(text: string) {
  const frontmatter = readFrontmatter(text);
  const field = (name: string) => (isIgnored(frontmatter) ? undefined : frontmatter.fields.get(name));
  return { field, textOf: (name: string) => textOfField(field(name)) };
}

export const declaredNameOf = (text: string) => read(text).textOf("name");

/** Claude Code pastes the arguments into the commands as they are. */
function withArguments(text: string, args: string, names: string[]): string {
  const words = args.trim().split(/ +/);
  const named = ["ARGUMENTS", ...names.map((name) => `${escapeRegExp(name)}(?!\\w)`)].join("|");
  const placeholder = new RegExp(String.raw`\$ARGUMENTS\[(\d+)\]|\$(\d+)(?!\w)|\$(${named})`, "g");
  return text.replace(placeholder, (_, index, shortIndex, name) => {
    if (!PLAIN_ARGUMENTS.test(args)) return ` ${UNKNOWN_TEXT} `;
    return name === "ARGUMENTS" ? args : (words[name ? names.indexOf(name) : Number(index ?? shortIndex)] ?? "");
  });
}

/** The commands in a `hooks` field. */
function hookLinesIn(value: unknown): string[] {
  if (!value || typeof value !== "object") return [];
  const { command, args }: { command?: unknown; args?: unknown } = value;
  if (command === undefined) return Object.values(value).flatMap(hookLinesIn);
  return [Array.isArray(args) ? [command, ...args].map((word) => shellQuote(`${word}`)).join(" ") : `${command}`];
}

const hooksPass = (hooks: unknown, judge: Judge) => hookLinesIn(hooks).every((line) => judge.linePasses(line, "bash"));

const isolationPasses = (isolation: unknown, judge: Judge) =>
  !isolation || (isolation === "worktree" && judge.mayIsolate());

function skillTextPasses(text: string, args: string, judge: Judge): boolean {
  const { field, textOf } = read(text);
  const expanded = withArguments(text, args, listOfField(field("arguments")) ?? []);
  const lines = INLINE_SHELL.flatMap((pattern) => [...expanded.matchAll(pattern)].map(([, line = ""]) => line));
  const shell = textOf("shell")?.toLowerCase() === "powershell" ? "powershell" : "bash";
  return (
    lines.every((line) => !line.includes(UNKNOWN_TEXT) && judge.linePasses(line, shell)) &&
    hooksPass(field("hooks")?.value, judge)
  );
}

/** A skill whose file cannot be found, such as one from `--plugin-dir`, could run anything. */
export function skillPasses(given: string, args: string, judge: Judge): boolean {
  const name = given.trim().replace(/^\//, "");
  const texts = judge.definitionsOf("skill", name);
  if (texts.length === 0) return BUILT_IN_SKILLS.has(name);
  return texts.every((text) => {
    const agent = read(text).textOf("agent");
    return skillTextPasses(text, args, judge) && (!agent || agentPasses(agent, undefined, judge));
  });
}

/** A subagent's own calls reach the write gate one by one, unless it works somewhere else. */
export function agentPasses(name: string, isolation: unknown, judge: Judge): boolean {
  if (!isolationPasses(isolation, judge)) return false;
  return judge.definitionsOf("agent", name).every((text) => {
    const { field, textOf } = read(text);
    // Claude Code skips a skill that it cannot find, and loads the others' text without starting their subagents.
    const preloaded = (listOfField(field("skills")) ?? []).flatMap((skill) => judge.definitionsOf("skill", skill));
    return (
      isolationPasses(textOf("isolation"), judge) &&
      hooksPass(field("hooks")?.value, judge) &&
      preloaded.every((skill) => skillTextPasses(skill, "", judge))
    );
  });
}
