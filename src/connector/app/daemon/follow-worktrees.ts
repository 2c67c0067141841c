import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Mutex } from "async-mutex";
import { allowTools } from "@/connector/agents/install/claude-mcp";
import { foldersToHook } from "@/connector/agents/install/hooked-folders";
import { installLocalSettings } from "@/connector/agents/install/local-settings";
import { LOCAL_SETTINGS, requireSound } from "@/connector/agents/install/settings-file";
import { Watcher } from "@/connector/platform/watcher";
import { type Site, saveSetup } from "@/connector/repositories/setup";

/** What git writes in a worktree's own git folder as it adds or moves the worktree. */
const SIGNS = ["worktrees", "gitdir", "commondir", "locked"];

/** Installs hooks in each new worktree of a bare repository, whose worktrees share no settings. */
export async function followWorktrees(site: Site, log: (message: string) => void) {
  const { setup } = site;
  if (setup.root !== setup.commonDir || setup.hookedFolders.length === 0) return;
  const registry = join(setup.commonDir, "worktrees");
  const mutex = new Mutex();
  const watcher = new Watcher((path) => (dirname(path) === registry || SIGNS.includes(basename(path))) && queueLook());

  function hook(folder: string) {
    const one = { ...site, setup: { ...setup, hookedFolders: [folder] } };
    try {
      requireSound(join(folder, LOCAL_SETTINGS));
      installLocalSettings(one);
      allowTools(one);
      return true;
    } catch (error) {
      log((error as Error).message);
      return false;
    }
  }

  async function look() {
    const names = existsSync(registry) ? readdirSync(registry) : [];
    watcher.cover([setup.commonDir, registry, ...names.map((name) => join(registry, name))]);
    const present = await foldersToHook(setup);
    // Never save an empty list, which would mean that `connect` installed no hooks.
    const hooked = present.filter(
      (folder) => (setup.hookedFolders.includes(folder) && existsSync(join(folder, LOCAL_SETTINGS))) || hook(folder),
    );
    if (hooked.length === 0 || `${hooked}` === `${setup.hookedFolders}`) return;
    setup.hookedFolders = hooked;
    saveSetup(site);
  }
  const queueLook = () => mutex.runExclusive(look).catch((error) => log(error.message));
  await queueLook();
}
