import { type FSWatcher, watch } from "node:fs";
import { basename, join } from "node:path";
import { isWithin } from "@/lib/platform/os";

/** Watches a set of folders, not recursively: a recursive watch would descend into node_modules. */
export class Watcher {
  readonly #watches = new Map<string, FSWatcher>();

  /** `isRenamed` means that the path was created, deleted or moved. */
  constructor(private readonly onChange: (path: string, isRenamed: boolean) => void) {}

  /** Replaces the watched folders. Returns true if any is new, in which case earlier changes in it were missed. */
  setFolders(folders: Iterable<string>): boolean {
    const wanted = new Set(folders);
    for (const folder of this.#watches.keys()) if (!wanted.has(folder)) this.#drop(folder);
    return [...wanted].filter((folder) => !this.#watches.has(folder) && this.#add(folder)).length > 0;
  }

  #add(folder: string): boolean {
    try {
      const watcher = watch(folder, (event, name) => {
        const path = join(folder, name ?? "");
        const isRenamed = event === "rename";
        // A replaced folder needs a new watch. A watcher reports its own folder's removal under that folder's name.
        const replaced = isRenamed && (this.#watches.has(path) ? path : name === basename(folder) && folder);
        if (replaced) this.#dropBelow(replaced);
        this.onChange(replaced || path, isRenamed);
      });
      this.#watches.set(
        folder,
        watcher.on("error", () => this.#drop(folder)),
      );
      return true;
    } catch {
      // It does not exist, or the system allows no more watches. The next scan tries again.
      return false;
    }
  }

  #dropBelow(top: string) {
    for (const folder of this.#watches.keys()) if (isWithin(top, folder)) this.#drop(folder);
  }

  #drop(folder: string) {
    this.#watches.get(folder)?.close();
    this.#watches.delete(folder);
  }
}
