import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { findCheckout } from "@/connector/repositories/checkout";
import type { Setup } from "@/connector/repositories/config";
import { isPlanPath, type PathChecks } from "@/lib/agents/write-gate/tool-call";
import type { HookInput } from "../hook/protocol";
import { settingsLayers } from "../install/settings-file";

/** Where a write to `path` would land, whether or not the file exists. Throws for a broken link. */
function realPathOf(path: string): string {
  if (lstatSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  return join(realPathOf(dirname(path)), basename(path));
}

/** The worktree of this repository that holds `path`, looking past submodules and nested repositories. */
export function worktreeAround(path: string, setup: Setup): string | null {
  const checkout = findCheckout(path);
  if (!checkout || checkout.commonDir === setup.commonDir) return checkout?.worktree ?? null;
  return dirname(checkout.worktree) === checkout.worktree ? null : worktreeAround(dirname(checkout.worktree), setup);
}

export function pathChecksFor({ cwd, transcript_path = "" }: HookInput, setup: Setup): PathChecks {
  /** Claude Code keeps plans beside its transcripts, unless a setting says otherwise. */
  function planFolders() {
    const worktree = worktreeAround(cwd, setup) ?? setup.root;
    const chosen = [worktree, setup.root].flatMap(settingsLayers).find(({ settings }) => settings?.plansDirectory);
    const configFolder = /^(.+)[/\\]projects[/\\]/.exec(transcript_path)?.[1];
    const own = chosen?.settings?.plansDirectory;
    return [...(configFolder ? [join(configFolder, "plans")] : []), ...(own ? [resolve(worktree, own)] : [])];
  }

  return {
    isPlanFile(given) {
      // After a symlink, the system and path.resolve disagree on what ".." means.
      if (given.split(/[/\\]/).includes("..")) return false;
      const path = realPathOf(resolve(cwd, given));
      const worktree = worktreeAround(path, setup);
      if (worktree && isPlanPath(relative(worktree, path).replaceAll(sep, "/"))) return true;
      return path.endsWith(".md") && planFolders().some((folder) => realPathOf(folder) === dirname(path));
    },
    isOwnScript: (path) => isAbsolute(path) && realPathOf(path) === join(setup.dist, "..", "bin", "countersign.js"),
  };
}
