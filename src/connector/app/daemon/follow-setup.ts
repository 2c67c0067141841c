import { updateHooks } from "@/connector/agents/install/local-settings";
import { type Setup, type Site, saveSetup } from "@/connector/repositories/setup";

const RETRY_MS = 1_000;

/**
 * Returns a function that saves changes to the setup and updates the hooks, retrying while the settings file is
 * unusable.
 */
export function followSetup(site: Site, log: (message: string) => void) {
  let isApplied = false;
  let retry: NodeJS.Timeout | undefined;

  function apply() {
    try {
      updateHooks(site);
      isApplied = true;
      clearInterval(retry);
      retry = undefined;
    } catch (error) {
      if (!retry) log((error as Error).message);
      retry ??= setInterval(apply, RETRY_MS);
    }
  }

  return (changes: Partial<Setup>) => {
    if (Object.entries(changes).some(([name, value]) => site.setup[name as keyof Setup] !== value)) {
      Object.assign(site.setup, changes);
      saveSetup(site);
      isApplied = false;
    }
    if (!isApplied) apply();
  };
}
