// Which paths a tool call may write to, so that a session outside a checkout is held when it reaches into one.
// A program can write anywhere without naming the place, so this finds only what the call spells out.
import { dirname, isAbsolute, resolve } from "pathe";
import { matcherOf } from "@/lib/platform/paths/glob";
import { onlyReads } from "./readers";
import { shellEffectsOf } from "./shell";
import { editedFileOf } from "./tool-call";

const MAX_READ = 128 * 1024;
const WILDCARD = /[*?]/;

export interface WrittenPaths {
  /** Absolute paths, which need not exist. */
  paths: string[];
  /** Whether the call names a folder around this one, as `.` or `*` can. */
  sweeps(folder: string): boolean;
}

/** A path can hide in an option, or in a script that is given as one argument. */
const piecesOf = (text: string) => [text, ...text.split(/[\s"'`=:;,|&<>()[\]{}]+/)].filter(Boolean);

const quotedIn = (line: string) => [...line.matchAll(/"([^"]*)"|'([^']*)'/g)].map(([, a, b]) => a ?? b ?? "");

/** `named` is relative to the folder that its command runs in. `unplaced` may be relative to any of `folders`. */
function readLine(line: string, cwd: string, place: (folder: string, word: string) => string) {
  const effects = shellEffectsOf(line);
  const loosely = [...piecesOf(line).slice(1), ...quotedIn(line)];
  if (!effects) return { folders: [cwd], named: loosely.map((word) => place(cwd, word)), unplaced: [] };
  const [folders, named, unplaced] = [[cwd], [] as string[], [...effects.writtenFiles]];
  for (const words of effects.commands) {
    const [program, ...args] = words;
    const folder = folders.at(-1) ?? cwd;
    if (program === "cd" && args.at(-1)) folders.push(place(folder, args.at(-1) ?? ""));
    else if (program === "cd") named.push(...loosely.map((word) => place(folder, word)));
    if (onlyReads(words)) continue;
    const isCopy = program === "cp" && !args.some((arg) => /^-(\w*t|-target)/.test(arg ?? "-t"));
    const given = args.includes(null)
      ? loosely
      : (isCopy ? args.slice(-1) : args).flatMap((arg) => piecesOf(arg ?? ""));
    // A `cd` may have ended with its subshell.
    unplaced.push(...given);
    named.push(...given.map((word) => place(folder, word)));
    if (folder !== cwd) unplaced.push(folder);
  }
  return { folders, named, unplaced };
}

export function writtenPathsOf(call: Parameters<typeof editedFileOf>[0], cwd: string, home: string): WrittenPaths {
  const place = (folder: string, word: string) =>
    resolve(
      folder,
      word.replace(/^(~|\$HOME)(?=\/|$)/, () => home),
    );
  const [file, input] = [editedFileOf(call), call.tool_input ?? {}];
  if (file !== null) return { paths: [place(cwd, file)], sweeps: () => false };
  // A skill's inline shell may do anything with its arguments.
  const given = call.command_args ?? (call.tool_name === "Skill" ? input.args : undefined);
  const line = typeof given === "string" ? `skill ${given}` : input.command;
  if (typeof line !== "string") {
    const paths = Object.values(input).filter(
      (value): value is string => typeof value === "string" && isAbsolute(value),
    );
    return { paths, sweeps: () => false };
  }
  const { folders, named, unplaced } = readLine(line.slice(0, MAX_READ), cwd, place);
  // The first and the last few folders are enough, and keep the work linear.
  const bases = new Set([cwd, ...folders.slice(-4)]);
  const paths = [...named, ...[...bases].flatMap((base) => unplaced.map((word) => place(base, word)))];
  const top = resolve(cwd);
  function sweeps(folder: string) {
    const around: string[] = [];
    for (let path = resolve(folder); path !== top; path = dirname(path)) {
      if (dirname(path) === path) return false;
      around.push(path);
    }
    const depth = resolve(folder).split("/").length;
    const globs = named.filter((path) => WILDCARD.test(path)).map((path) => path.split("/").slice(0, depth).join("/"));
    return (
      named.some((path) => path === top || around.includes(path)) ||
      matcherOf([...new Set(globs)])(resolve(folder).replace(/^\//, ""))
    );
  }
  return { paths: [...new Set(paths)], sweeps };
}
