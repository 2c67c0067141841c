import { existsSync, readdirSync, statSync, watch } from "node:fs";
import { join, sep } from "node:path";

/** An editor may save in several steps, and git changes many files at once. */
const SETTLE_MS = 40;

/**
 * Calls `onChange` with the paths that changed under the folders. Each folder has a watcher of its own, because on
 * Linux a recursive one loses a file that an editor replaces.
 */
export function watchFolders(folders, onChange) {
  const watchers = new Map();
  const changed = new Set();
  let timer;

  function report() {
    const paths = [...changed];
    changed.clear();
    onChange(paths);
  }

  function note(path) {
    changed.add(path.replaceAll(sep, "/"));
    clearTimeout(timer);
    timer = setTimeout(report, SETTLE_MS);
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) add(path);
    else if (!existsSync(path)) watchers.get(path)?.close();
  }

  function add(folder) {
    watchers.get(folder)?.close();
    try {
      watchers.set(
        folder,
        watch(folder, (_event, name) => note(join(folder, name ?? ""))),
      );
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        if (entry.isDirectory()) add(join(folder, entry.name));
      }
    } catch (error) {
      // It was removed again at once.
      if (error.code !== "ENOENT") throw error;
    }
  }

  for (const folder of folders) add(folder);
}
