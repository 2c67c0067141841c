import { updateHooks } from "@/connector/agents/install/local-settings";
import { type Setup, type Site, saveSetup } from "@/connector/repositories/setup";

const RETRY_MS = 1_000;

/** Gives a function that changes the setup, and the hooks with it. A settings file that is not ready is tried again. */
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
