import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Checkout } from "@/connector/repositories/checkout";
import { git, outputFields } from "@/connector/repositories/git";
import { listWorktrees } from "@/connector/repositories/worktrees";
import { isEnvironment, isForeign, isReport } from "@/lib/issues/privacy/project/files";

interface ProjectFile {
  folder: string;
  path: string;
  isTracked: boolean;
}

const pathsFrom = async (folder: string, args: string[]) => outputFields(await git(folder, args));

/** git names a wholly ignored folder, not its files. Such a folder is mostly build output, so only its .env files count. */
function environmentsIn(folder: string, ignored: string): string[] {
  try {
    return readdirSync(join(folder, ignored))
      .map((name) => ignored + name)
      .filter(isEnvironment);
  } catch {
    return [];
  }
}

async function filesIn(folder: string, trackedArgs: string[]): Promise<ProjectFile[]> {
  const others = ["ls-files", "-z", "--others", "--exclude-standard"];
  const [tracked, untracked, ignored] = await Promise.all([
    pathsFrom(folder, trackedArgs),
    pathsFrom(folder, others),
    pathsFrom(folder, [...others, "--ignored", "--directory"]),
  ]);
  const hidden = ignored.flatMap((path) => (path.endsWith("/") ? environmentsIn(folder, path) : path));
  return [
    ...tracked.map((path) => ({ folder, path, isTracked: true })),
    ...[...new Set([...untracked, ...hidden])].flatMap((path) =>
      isReport(path) ? [] : { folder, path, isTracked: false },
    ),
  ].filter(({ path }) => !isForeign(path));
}

/** Every file of this worktree, and of each other worktree those that differ from it. */
export async function listProjectFiles(checkout: Checkout): Promise<ProjectFile[]> {
  const { worktree } = checkout;
  const own = filesIn(worktree, ["ls-files", "-z", "--recurse-submodules"]);
  const [files, worktrees] = await Promise.all([own, listWorktrees(checkout)]);
  const others = worktrees.filter(({ path }) => path !== worktree);
  if (others.length === 0) return files;
  const head = (await git(worktree, ["rev-list", "-1", "--ignore-missing", "HEAD"])).trim();
  const differing = head ? ["diff-index", "-z", "--name-only", head, "--"] : ["ls-files", "-z"];
  for (const { path } of others) for (const file of await filesIn(path, differing)) files.push(file);
  return files;
}
