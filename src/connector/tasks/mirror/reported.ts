import { entryAt } from "@/connector/platform/files";

/** A non-atomic writer can leave a file broken or absent for a moment, so wait this long before reporting it. */
export const GRACE_MS = 300;

/** A fingerprint that changes whenever one of the files does. */
export const stampOf = (worktree: string, paths: string[]) =>
  paths
    .map((path) => entryAt(worktree, path))
    .map((stats) => (stats ? [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join() : ""))
    .join(" ");

/** Tracks the last stamp reported for each key, and how long each has been invalid. */
export class Reported {
  readonly #stamps = new Map<string, string>();
  readonly #invalidSince = new Map<string, number>();

  constructor(private readonly checkAgain: () => void) {}

  has(key: string, stamp: string) {
    return this.#stamps.get(key) === stamp;
  }

  /** Whether the key has been invalid for the whole grace period. If not, schedules another check. */
  hasLasted(key: string) {
    const since = this.#invalidSince.get(key) ?? Date.now();
    this.#invalidSince.set(key, since);
    if (Date.now() - since >= GRACE_MS) return true;
    this.checkAgain();
    return false;
  }

  note(key: string, stamp: string) {
    this.#stamps.set(key, stamp);
    this.#invalidSince.delete(key);
  }

  forget() {
    this.#stamps.clear();
  }
}
