import type { Lookup } from "@/lib/harness/change-sets/edits";
import { refusePath } from "@/lib/harness/change-sets/paths";
import type { Found } from "@/lib/harness/change-sets/proposal";
import type { StoredScan } from "@/lib/harness/delta";
import type { SourceFile } from "@/lib/harness/file";
import { hiddenIn } from "@/lib/harness/personal";
import { Refusal } from "@/lib/platform/refusal";
import type { App } from "@/server/platform/context";
import { readScan } from "../get";
import { readTexts } from "../texts";
import { type Destination, worktreeIdOf } from "./destination";

// A file's report is the same object until the file changes, so each text is fetched and parsed once.
const sources = new WeakMap<object, SourceFile>();
const NO_SCAN: StoredScan = { revision: 0, files: [], summary: null };

interface Options {
  /** These replace the scanned files at the same paths. */
  bases?: Found[];
  /**
   * Who asks for the change. The whole project can read a change set, so only a personal file's owner may include it.
   */
  askerIds?: string[];
}

/** The worktree's harness as it was last scanned. */
export async function scannedAt({ db }: App, destination: Destination, { bases = [], askerIds = [] }: Options = {}) {
  const stamp = await db.worktree.findUnique({ where: { id: worktreeIdOf(destination) }, omit: { summary: true } });
  const scan = stamp ? await readScan(db, stamp) : NO_SCAN;
  const files = scan.files.filter(({ digest, obstacle }) => digest || obstacle);
  const unread = files.filter((file) => !sources.has(file));
  const texts = await readTexts(
    db,
    destination.projectId,
    unread.flatMap(({ digest }) => digest ?? []),
  );
  for (const file of unread) {
    const { path, aliases, size, executable, digest, obstacle } = file;
    sources.set(file, {
      path,
      aliases,
      size,
      executable,
      digest,
      obstacle,
      secrets: [],
      text: texts.get(digest ?? "") ?? null,
    });
  }
  const all = files.flatMap((file) => sources.get(file) ?? []);
  const byPath = new Map(all.flatMap((file) => [file.path, ...file.aliases].map((path) => [path, file])));
  const given = new Map(bases.map((base) => [base.path, base]));

  const isHidden = hiddenIn(scan);
  const isAskedByHost = askerIds.length > 0 && askerIds.every((id) => id === destination.hostId);

  const lookup: Lookup = (path) => {
    if (isHidden(path) && !isAskedByHost)
      throw refusePath(path, "is one person's own file there. Only they can propose a change to it.");
    const base = given.get(path);
    if (base) return base;
    if (!scan.summary)
      throw new Refusal("conflict", "This worktree has not been scanned yet. Run `countersign connector` in it.");
    const file =
      byPath.get(path) ?? [...byPath.values()].find((each) => each.obstacle && path.startsWith(`${each.path}/`));
    if (!file) return { path, real: path, file: null };
    if (file.obstacle) throw refusePath(path, `cannot be changed. ${file.obstacle.message}`);
    if (file.text === null) throw new Refusal("conflict", "The harness is changing just now. Try again.");
    return { path, real: file.path, file: { text: file.text, executable: file.executable } };
  };
  const uncommitted = new Set(scan.files.filter((file) => file.uncommitted).map(({ path }) => path));
  return { sources: all, paths: [...byPath.keys()], uncommitted, lookup, isHidden };
}

export type Scanned = Awaited<ReturnType<typeof scannedAt>>;
