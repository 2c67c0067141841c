// The flags that make git overlook a file: a sparse checkout sets one, and so do people who keep private edits.
import { gitBytes, outputFields } from "@/connector/repositories/git";
import type { Move } from "./steps";

/** By the option of `update-index` that sets the flag: the paths that have it. */
export type IndexFlags = Record<"--skip-worktree" | "--assume-unchanged", string[]>;

/** Each entry is a letter, a space and a path. */
export function flagsIn(entries: string[]): IndexFlags {
  const marked = (letter: RegExp) => entries.filter((entry) => letter.test(entry)).map((entry) => entry.slice(2));
  return { "--skip-worktree": marked(/^s/i), "--assume-unchanged": marked(/^[a-z]/) };
}

export const LIST_FLAGS = ["ls-files", "-z", "-v"];

/** A renamed file takes its private edits along, and so its flags. */
export function flagsAfter(moves: Move[], flags: IndexFlags): IndexFlags {
  const moved = (paths: string[]) =>
    moves.flatMap(({ source, destination }) =>
      source && destination && paths.includes(source.path) ? destination.path : [],
    );
  return {
    "--skip-worktree": moved(flags["--skip-worktree"]),
    "--assume-unchanged": moved(flags["--assume-unchanged"]),
  };
}

/** Gives another index the flags of the worktree's own. Without them, every file outside a sparse checkout looks deleted. */
export async function copyFlags(worktree: string, env: { GIT_INDEX_FILE: string }) {
  // Latin-1 keeps the bytes of names that are not UTF-8.
  const list = async (options = {}) => outputFields((await gitBytes(worktree, LIST_FLAGS, options)).toString("latin1"));
  const [own, other] = await Promise.all([list(), list({ env })]);
  const present = new Set(other.map((entry) => entry.slice(2)));
  for (const [option, paths] of Object.entries(flagsIn(own))) {
    const input = Buffer.from(paths.flatMap((path) => (present.has(path) ? `${path}\0` : [])).join(""), "latin1");
    if (input.length > 0) await gitBytes(worktree, ["update-index", option, "-z", "--stdin"], { env, input });
  }
}
