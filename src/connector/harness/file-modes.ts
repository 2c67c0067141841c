import type { Stats } from "node:fs";
import { outputFields } from "@/connector/repositories/git";
import { readGit, readGitOrEmpty } from "@/connector/repositories/git-objects";
import { hasExecutableBit } from "@/lib/platform/os";

/** Where the disk's modes mean nothing: whether git has each tracked file as executable. Elsewhere null. */
export type FileModes = Map<string, boolean> | null;

export const modesOutsideGit = (): FileModes => (hasExecutableBit() ? null : new Map());

/** Git turns `core.fileMode` off on Windows, and on any other disk that keeps no executable bit. */
export async function readFileModes(worktree: string): Promise<FileModes> {
  const setting = await readGitOrEmpty(worktree, ["config", "--bool", "core.fileMode"]);
  if (setting.trim() !== "false" && hasExecutableBit()) return null;
  const entries = outputFields(await readGit(worktree, ["ls-files", "-z", "--stage"]));
  return new Map(entries.map((entry) => [entry.slice(entry.indexOf("\t") + 1), entry.startsWith("100755")]));
}

/** Undefined if neither the disk nor git can say. */
export const isExecutable = (modes: FileModes, path: string, { mode }: Stats) =>
  modes ? modes.get(path) : (mode & 0o100) !== 0;

/** Where nothing else says, a file is executable if it names its interpreter. */
export const isScript = (text: string | null) => text?.startsWith("#!") ?? false;
