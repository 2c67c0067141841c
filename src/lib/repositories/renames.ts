import { digestOf } from "@/lib/platform/digest";

/** One `git branch --move`, from a clone's reflog. */
export interface Rename {
  from: string;
  to: string;
  /** In whole seconds since 1970. */
  at: number;
}

/** A branch's name, as events store it. With a repository's id, it stands for that repository's branch alone. */
export const branchKeyOf = (branch: string, repositoryId?: string) =>
  digestOf(repositoryId ? [branch, repositoryId] : [branch]);

export const renamesSince = (renames: Rename[], since: string) =>
  renames.filter(({ at }) => at >= Math.floor(Date.parse(since) / 1000));

/** The branch's present name, or null if it has not been renamed since then. `renames` has the oldest first. */
export function renamedTo(renames: Rename[], branchKey: string, since: string): string | null {
  const recent = renamesSince(renames, since);
  // Renames before this name was last assigned concern another branch.
  const start = recent.findLastIndex(({ to }) => branchKeyOf(to) === branchKey) + 1;
  let name: string | null = null;
  for (const { from, to } of recent.slice(start)) {
    if (name === null ? branchKeyOf(from) === branchKey : from === name) name = to;
  }
  return name;
}
