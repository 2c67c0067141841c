import { realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import type { Identity } from "@/lib/identity/projects/repository-identity";
import { isWithin } from "@/lib/platform/os";
import { branchOfSync } from "./branch";
import { stateFolderOf } from "./connection";
import { storedIdentity } from "./identity";
import { type Layout, layoutAtSync } from "./layout";
import { machineOf } from "./machine";

export interface Checkout extends Layout {
  /** Git is asked when this or `target` is first read. For a later answer, find the checkout again. */
  readonly branch: string | null;
  /** How the server identifies this worktree, using what `identify` last stored. */
  readonly target: {
    machine: string;
    repository: string;
    worktree: string;
    branch: string | null;
    identity?: Identity;
  };
}

/** A bare repository is kept as "shop.git" or as "shop/.bare". */
export const folderNameOf = ({ root, commonDir }: Pick<Checkout, "root" | "commonDir">) =>
  basename(root === commonDir ? root.replace(/\.(git|bare)$/, "") : root);

function checkoutOf(layout: Layout): Checkout {
  const { worktree } = layout;
  let branch: string | null | undefined;
  return {
    ...layout,
    get branch() {
      if (branch === undefined) branch = branchOfSync(worktree);
      return branch;
    },
    get target() {
      const folder = stateFolderOf(layout);
      const [machine, identity] = [machineOf(folder).name, storedIdentity(folder)];
      return { machine, repository: folderNameOf(layout), worktree, branch: this.branch, identity };
    },
  };
}

/** The repositories above `path`, nearest first. With `core.worktree`, one may keep its files somewhere else. */
function* repositoriesAbove(path: string, folder = path): Iterable<{ layout: Layout; holdsPath: boolean }> {
  const layout = layoutAtSync(folder);
  if (layout) {
    const top = realpathSync.native(folder);
    const holdsPath = isWithin(top, layout.worktree) && isWithin(layout.worktree, join(top, relative(folder, path)));
    yield { layout, holdsPath };
  }
  if (dirname(folder) !== folder) yield* repositoriesAbove(path, dirname(folder));
}

/** The checkout around `path`, which need not exist. Throws if there may be one, but git cannot be asked or refuses. */
export function findCheckout(path = process.cwd()): Checkout | null {
  for (const { layout, holdsPath } of repositoriesAbove(resolve(path))) if (holdsPath) return checkoutOf(layout);
  return null;
}

export function requireCheckout(path = process.cwd()): Checkout {
  const checkout = findCheckout(path);
  if (checkout) return checkout;
  const [nearest] = repositoriesAbove(resolve(path));
  if (!nearest) throw new Error(`${path} is not in a git repository. Run this inside one.`);
  const { worktree, gitDir } = nearest.layout;
  throw new Error(
    `core.worktree puts this repository's files in ${worktree}. Run this there. That folder needs a file named .git with the line "gitdir: ${gitDir}".`,
  );
}
