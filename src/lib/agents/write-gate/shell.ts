// Reduces a shell line to the programs that it runs and the files that it redirects into.
// Whatever is not understood makes the whole line unknown.
import { parse, type Redirection, type SyntaxNode, type Word, type WordPart } from "unbash";

/** Null stands for a word that the shell computes, which could be any option. */
export type Words = (string | null)[];

interface ShellEffects {
  commands: Words[];
  writtenFiles: string[];
  substitutions: number;
}

const MAX_LINE_LENGTH = 128 * 1024;
/** The parser reads the text again for each level of nesting, and restarts for each substitution. */
const MAX_SUBSTITUTIONS = 32;
/** The parser is quadratic in the number of here-documents. */
const MAX_HERE_DOCUMENTS = 256;
const HARMLESS_VARIABLES = /^(LANG|LC_[A-Z]+|TZ|NO_COLOR)$/;
/** A pattern that starts like this matches only paths, never an option. */
const PATH_PATTERN = /^[\w./~]/;

class Unknown extends Error {}

function ensure(condition: unknown): asserts condition {
  if (!condition) throw new Unknown();
}

/** Whether the part is fixed text. Commands inside it are collected. */
function isFixed(part: WordPart, effects: ShellEffects): boolean {
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
      return true;
    case "DoubleQuoted":
      return areFixed(part.parts, effects);
    case "Glob":
    case "BraceExpansion":
      areFixed(part.parts, effects);
      return false;
    case "CommandExpansion":
      // Backticks are counted here, where they run something, since a quoted plan is full of them.
      ensure(++effects.substitutions <= MAX_SUBSTITUTIONS && part.script);
      collect(part.script, effects);
      return false;
    case "ParameterExpansion":
      ensure(/^\$\{\w+\}$/.test(part.text));
      return false;
    default:
      ensure(part.type === "SimpleExpansion" || part.type === "AnsiCQuoted");
      return false;
  }
}

function areFixed(parts: readonly WordPart[] = [], effects: ShellEffects): boolean {
  return parts.map((part) => isFixed(part, effects)).every(Boolean);
}

const fixedText = (word: Word, effects: ShellEffects) => (areFixed(word.parts, effects) ? word.value : null);

function argumentOf(word: Word, effects: ShellEffects): string | null {
  const isPathPattern = PATH_PATTERN.test(word.text) && !/[$`{]/.test(word.text);
  return fixedText(word, effects) ?? (isPathPattern ? word.value : null);
}

function collectRedirect(redirect: Redirection, effects: ShellEffects) {
  ensure(redirect.descriptor?.type !== "FileDescriptorVariable");
  if (redirect.type === "HereDoc") return void areFixed(redirect.body.parts, effects);
  ensure(redirect.target);
  const target = fixedText(redirect.target, effects);
  if (redirect.type === "HereString") return;
  ensure(target !== null);
  if (target === "/dev/null" || (redirect.operator.endsWith("&") && /^(\d|-)$/.test(target))) return;
  ensure(!target.startsWith("/dev/"));
  if (redirect.operator === "<") return;
  ensure(!target.startsWith("~"));
  effects.writtenFiles.push(target);
}

function collect(node: SyntaxNode, effects: ShellEffects) {
  switch (node.type) {
    case "Script":
    case "CompoundList":
    case "AndOr":
    case "Pipeline":
      ensure(!("errors" in node && node.errors?.length));
      for (const command of node.commands) collect(command, effects);
      return;
    case "Statement":
      return collect(node.command, effects);
    case "Subshell":
    case "BraceGroup":
      return collect(node.body, effects);
    case "Redirected":
      for (const redirect of node.redirects) collectRedirect(redirect, effects);
      return collect(node.command, effects);
    default: {
      ensure(node.type === "Command" && node.name);
      for (const part of node.prefix) {
        if (part.type === "Assignment") ensure(HARMLESS_VARIABLES.test(part.name) && /^\w+=[\w./-]*$/.test(part.text));
      }
      for (const redirect of node.redirects) collectRedirect(redirect, effects);
      const words = node.args.map((word) => {
        ensure(word.type === "Word");
        return argumentOf(word, effects);
      });
      effects.commands.push([fixedText(node.name, effects), ...words]);
    }
  }
}

export function shellEffectsOf(line: string): ShellEffects | null {
  const effects: ShellEffects = { commands: [], writtenFiles: [], substitutions: 0 };
  try {
    ensure(line.length <= MAX_LINE_LENGTH && line.split(/[$<>@?*+!][({]/).length <= MAX_SUBSTITUTIONS + 1);
    ensure(line.split("<<").length <= MAX_HERE_DOCUMENTS + 1);
    collect(parse(line), effects);
    return effects;
  } catch {
    return null;
  }
}
