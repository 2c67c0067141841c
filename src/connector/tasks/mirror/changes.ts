import { entryAt } from "@/connector/platform/files";

/** A writer that is not atomic leaves a file broken or absent for a moment, which is not worth telling the team. */
export const GRACE_MS = 300;

/** Changes whenever one of the files does. */
export const stampOf = (worktree: string, paths: string[]) =>
  paths
    .map((path) => entryAt(worktree, path))
    .map((stats) => (stats ? [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join() : ""))
    .join(" ");

/** Remembers what the server has been told of each thing, and since when a thing has been in trouble. */
export class Reported {
  readonly #stamps = new Map<string, string>();
  readonly #troubledSince = new Map<string, number>();

  constructor(private readonly lookAgain: () => void) {}

  has(key: string, stamp: string) {
    return this.#stamps.get(key) === stamp;
  }

  /** Whether trouble has lasted long enough to be reported. If not, another look is arranged. */
  hasLasted(key: string) {
    const since = this.#troubledSince.get(key) ?? Date.now();
    this.#troubledSince.set(key, since);
    if (Date.now() - since >= GRACE_MS) return true;
    this.lookAgain();
    return false;
  }

  note(key: string, stamp: string) {
    this.#stamps.set(key, stamp);
    this.#troubledSince.delete(key);
  }

  forget() {
    this.#stamps.clear();
  }
}
