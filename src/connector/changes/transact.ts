import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import type { Order, Outcome } from "@/lib/changes/operations";
import { isHarnessFolder } from "@/lib/harness/paths";
import { Refusal } from "@/lib/refusal";
import { type Checkout, findCheckout } from "../checkout";
import { readIfPresent } from "../files";
import { git } from "../git";
import { entryAt } from "../harness/locate";
import { hookInterfered, makeCommit, runHook } from "./commit";
import { closeJournal, type Journal, keepReceipt, rollBack, saveJournal } from "./journal";
import { type Entries, type Survey, stage, storeBlobs, survey } from "./repository";
import type { Step } from "./steps";
import { workFolderIn } from "./work-folder";
import { foldersOf, put, removeIfEmpty } from "./write";

const MOST_NAMED = 20;
const idOf = (entry?: string) => entry?.slice(7);

/** Staging a file's new text would lose a version of it that only the index holds. */
async function requireNothingHalfStaged(worktree: string, steps: Step[], { committed, staged }: Survey) {
  const changed = steps.filter(({ path }) => staged[path] && idOf(staged[path]) !== idOf(committed[path]));
  const onDisk = await storeBlobs(
    worktree,
    changed.flatMap(({ path, from }) => (from ? path : [])),
  );
  const lost = changed.find(({ path }) => idOf(staged[path]) !== onDisk[path]);
  if (lost)
    throw new Refusal("conflict", `${lost.path} is partly staged. Commit or unstage that version, then apply again.`);
}

async function entriesAfter(worktree: string, steps: Step[], { committed }: Survey): Promise<Entries> {
  const written = steps.filter(({ to }) => to);
  const ids = await storeBlobs(
    worktree,
    written.map(({ path }) => path),
  );
  const modeOf = ({ path, to, setsMode }: Step) =>
    (!setsMode && committed[path]?.match(/^100\d+/)?.[0]) || (to?.executable ? "100755" : "100644");
  return Object.fromEntries(written.map((step) => [step.path, `${modeOf(step)} ${ids[step.path]}`]));
}

/** Writes the steps and commits them, or leaves the worktree, the index and the branch as they were. */
export async function transact(
  stateFolder: string,
  checkout: Checkout,
  steps: Step[],
  message: string,
  order: Order,
): Promise<Outcome> {
  const { worktree, target } = checkout;
  const all = steps.map(({ path }) => path);
  const found = await survey(checkout, all);
  const { head, ignored, committed, staged } = found;
  const tracked = steps.filter(({ path }) => !ignored.includes(path));
  const paths = tracked.map(({ path }) => path);
  await requireNothingHalfStaged(worktree, tracked, found);
  const isAt = (side: "from" | "to") =>
    steps.every((step) => readIfPresent(join(worktree, step.path)) === (step[side]?.text ?? null));
  if (!isAt("from")) return { state: "stale" };

  const newFolders = foldersOf(all).filter((folder) => !entryAt(worktree, folder));
  const { attempt, version } = order;
  const journal: Journal = {
    worktree,
    digest: version.digest,
    attempt,
    steps,
    newFolders,
    head,
    ignored: ignored.slice(0, MOST_NAMED),
  };
  saveJournal(stateFolder, journal);
  const bench = { worktree, survey: found, scratch: mkdtempSync(join(workFolderIn(stateFolder), "attempt-")) };
  let commit: string | null = null;
  try {
    for (const { path, from, to } of steps) if (from !== to) await put(worktree, path, to);
    const entries = await entriesAfter(worktree, tracked, found);
    if (paths.some((path) => entries[path] !== committed[path])) {
      const made = await makeCommit(bench, paths, entries, message, order.applier);
      if (made.ranHook && !isAt("to")) throw hookInterfered("rewrote an approved file");
      commit = made.commit;
    }
    if (findCheckout(worktree)?.target.branch !== target.branch)
      throw new Refusal("conflict", "The worktree changed its branch meanwhile, so nothing was changed.");
    journal.staging = { commit, paths, staged };
    saveJournal(stateFolder, journal);
    await stage(worktree, paths, entries);
    if (commit) await git(worktree, ["update-ref", "-m", `commit: ${message.split("\n", 1)}`, "HEAD", commit, head]);
  } catch (error) {
    await rollBack(journal, false);
    closeJournal(stateFolder);
    throw error;
  }

  const outcome = { state: "applied", commit, ignored: journal.ignored } as const;
  keepReceipt(stateFolder, journal, outcome);
  closeJournal(stateFolder);
  const emptied = foldersOf(steps.flatMap(({ path, to }) => (to ? [] : path)));
  await removeIfEmpty(
    worktree,
    emptied.filter((folder) => !isHarnessFolder(folder)),
  );
  // Neither can undo the commit. The first tells the index that the files are as it has them.
  const written = tracked.flatMap(({ path, to }) => (to ? path : []));
  if (written.length > 0)
    await git(worktree, ["--literal-pathspecs", "add", "--refresh", "--", ...written]).catch(() => {});
  if (commit) await runHook(bench, "post-commit").catch(() => {});
  return outcome;
}
