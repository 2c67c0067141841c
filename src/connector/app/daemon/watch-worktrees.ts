import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Mutex } from "async-mutex";
import { installLocalSettings } from "@/connector/agents/adapters/claude/local-settings";
import { allowTools } from "@/connector/agents/adapters/claude/mcp";
import { foldersToHook } from "@/connector/agents/install/hooked-folders";
import { LOCAL_SETTINGS } from "@/connector/agents/install/marks";
import { requireValidSettings } from "@/connector/agents/install/settings-file";
import { Watcher } from "@/connector/platform/watcher";
import { type CheckoutConfig, hasHooks, updateSetup } from "@/connector/repositories/config";

/** What git writes in a worktree's own git folder as it adds or moves the worktree. */
const WORKTREE_FILES = ["worktrees", "gitdir", "commondir", "locked"];

/** Writes the local settings of each new worktree of a bare repository, whose worktrees share no settings. */
export async function watchBareWorktrees(config: CheckoutConfig, log: (message: string) => void, signal: AbortSignal) {
  const { setup } = config;
  if (setup.root !== setup.commonDir || !hasHooks(setup)) return;
  const registry = join(setup.commonDir, "worktrees");
  const mutex = new Mutex();
  const watcher = new Watcher(
    (path) => (dirname(path) === registry || WORKTREE_FILES.includes(basename(path))) && queueLook(),
  );

  function hook(folder: string) {
    const one = { ...config, setup: { ...setup, hookedFolders: [folder] } };
    try {
      requireValidSettings(join(folder, LOCAL_SETTINGS));
      installLocalSettings(one);
      allowTools(one);
      return true;
    } catch (error) {
      log((error as Error).message);
      return false;
    }
  }

  async function sync() {
    if (signal.aborted) return;
    const names = existsSync(registry) ? readdirSync(registry) : [];
    watcher.setFolders([setup.commonDir, registry, ...names.map((name) => join(registry, name))]);
    const present = await foldersToHook(setup);
    if (signal.aborted) return;
    // Never save an empty list, which would mean that `connect` installed no hooks.
    const hooked = present.filter(
      (folder) => (setup.hookedFolders.includes(folder) && existsSync(join(folder, LOCAL_SETTINGS))) || hook(folder),
    );
    if (hooked.length === 0 || `${hooked}` === `${setup.hookedFolders}`) return;
    updateSetup(config, { hookedFolders: hooked });
  }
  const queueLook = () => mutex.runExclusive(sync).catch((error) => log(error.message));
  signal.addEventListener("abort", () => watcher.setFolders([]));
  await queueLook();
}
