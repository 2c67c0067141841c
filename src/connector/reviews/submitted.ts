// The plans that this machine has submitted. The connector opens only the files that one of these copies names.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { readIfPresent, readStored } from "@/connector/platform/files";
import type { Checkout } from "@/connector/repositories/checkout";
import { connectionFile, stateFolderOf } from "@/connector/repositories/connection";
import { headOf } from "@/connector/repositories/git-objects";
import type { Base } from "@/lib/reviews/code/operations";

export interface Submitted {
  markdown: string;
  commit: string;
  worktree: string;
  /** Where the agent ran, from the top of the worktree. */
  folder: string;
}

const KEPT = 500;

const fileOf = (stateFolder: string, record: string) => join(stateFolder, "plans", `${record}.json`);

export const readSubmitted = (stateFolder: string, record: string) =>
  readStored<Submitted>(fileOf(stateFolder, record));

/** Reads the branch's own file where there is one, because starting git would delay the hook. */
async function commitOf({ worktree, commonDir, branch }: Checkout) {
  const loose = branch && readIfPresent(join(commonDir, "refs/heads", branch))?.trim();
  return loose && /^[\da-f]{40,64}$/.test(loose) ? loose : headOf(worktree);
}

function forgetOldest(folder: string) {
  const names = readdirSync(folder);
  if (names.length <= KEPT * 1.1) return;
  const files = names.map((name) => ({ name, at: statSync(join(folder, name)).mtimeMs })).sort((a, b) => b.at - a.at);
  for (const { name } of files.slice(KEPT)) rmSync(join(folder, name), { force: true });
}

/** Call it before submitting, and send the result along. Undefined with no connected checkout or no commit. */
export async function recordPlan(
  checkout: Checkout | null,
  markdown: string,
  cwd = process.cwd(),
): Promise<Base | undefined> {
  const stateFolder = checkout && stateFolderOf(checkout);
  if (!stateFolder || !existsSync(connectionFile(stateFolder))) return;
  try {
    const { worktree } = checkout;
    const commit = await commitOf(checkout);
    if (!commit) return;
    const below = relative(worktree, realpathSync.native(cwd)).replaceAll("\\", "/");
    const folder = below.startsWith("..") ? "" : below;
    const json = JSON.stringify({ markdown, commit, worktree, folder } satisfies Submitted);
    const record = hash("sha256", json);
    const plans = join(stateFolder, "plans");
    mkdirSync(plans, { recursive: true, mode: 0o700 });
    writeFileAtomic.sync(fileOf(stateFolder, record), json, { mode: 0o600, fsync: false });
    forgetOldest(plans);
    return { commit, record };
  } catch {
    // In a sandbox or on a full disk the plan is still reviewed, and its page says that its files do not open.
    return;
  }
}
