import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { readIfPresent } from "@/connector/platform/files";
import type { Identity } from "@/lib/identity/projects/repository-identity";
import { stateFolderOf } from "./connection";
import { storedIdentity } from "./identity";
import { machineOf } from "./machine";

export interface Checkout {
  /** The top folder of the worktree that was asked about. */
  worktree: string;
  /** The top folder of the main worktree, or the repository itself if it is bare. All worktrees share it. */
  root: string;
  /** This worktree's own git folder. */
  gitDir: string;
  /** The git folder that all worktrees share. */
  commonDir: string;
  branch: string | null;
  /** How the server identifies this worktree, using what `identify` last stored. */
  readonly target: {
    machine: string;
    repository: string;
    worktree: string;
    branch: string | null;
    identity?: Identity;
  };
}

/** In a linked worktree or a submodule, `.git` is a file that names the real folder. */
function gitDirOf(folder: string): string | null {
  const dotGit = join(folder, ".git");
  if (!existsSync(dotGit)) return null;
  if (statSync(dotGit).isDirectory()) return dotGit;
  return resolve(folder, (readIfPresent(dotGit) ?? "").replace(/^gitdir:/, "").trim());
}

/** A bare repository is kept as "shop.git" or as "shop/.bare". */
export const folderNameOf = ({ root, commonDir }: Pick<Checkout, "root" | "commonDir">) =>
  basename(root === commonDir ? root.replace(/\.(git|bare)$/, "") : root);

function checkoutAt(folder: string): Checkout | null {
  const gitDir = gitDirOf(folder);
  const head = gitDir && readIfPresent(join(gitDir, "HEAD"));
  if (!gitDir || !head) return null;
  const worktree = realpathSync.native(folder);
  const shared = readIfPresent(join(gitDir, "commondir"))?.trim();
  const commonDir = realpathSync.native(resolve(gitDir, shared ?? "."));
  const root = !shared ? worktree : basename(commonDir) === ".git" ? dirname(commonDir) : commonDir;
  // A reftable repository keeps the placeholder ".invalid" here.
  const branch = /^ref: refs\/heads\/([^.].*)/.exec(head)?.[1] ?? null;
  return {
    worktree,
    root,
    gitDir,
    commonDir,
    branch,
    get target() {
      const folder = stateFolderOf(this);
      const identity = storedIdentity(folder);
      return { machine: machineOf(folder).name, repository: folderNameOf(this), worktree, branch, identity };
    },
  };
}

/** The checkout around `path`, if any. It reads git's files itself: hooks run without a PATH, and must be quick. */
export function findCheckout(path = process.cwd()): Checkout | null {
  const folder = resolve(path);
  return checkoutAt(folder) ?? (dirname(folder) === folder ? null : findCheckout(dirname(folder)));
}

export function requireCheckout(path = process.cwd()): Checkout {
  const checkout = findCheckout(path);
  if (!checkout) throw new Error(`${path} is not in a git repository. Run this inside one.`);
  return checkout;
}
