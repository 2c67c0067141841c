import { updateHooks } from "@/connector/agents/install/local-settings";
import { type CheckoutConfig, type Setup, saveSetup } from "@/connector/repositories/config";

const RETRY_MS = 1_000;

/**
 * Returns a function that saves changes to the setup and updates the hooks, retrying while the settings file is
 * unusable.
 */
export function setupUpdater(config: CheckoutConfig, log: (message: string) => void) {
  let isApplied = false;
  let retry: NodeJS.Timeout | undefined;

  function apply() {
    try {
      updateHooks(config);
      isApplied = true;
      clearInterval(retry);
      retry = undefined;
    } catch (error) {
      if (!retry) log((error as Error).message);
      retry ??= setInterval(apply, RETRY_MS);
    }
  }

  return (changes: Partial<Setup>) => {
    if (Object.entries(changes).some(([name, value]) => config.setup[name as keyof Setup] !== value)) {
      Object.assign(config.setup, changes);
      saveSetup(config);
      isApplied = false;
    }
    if (!isApplied) apply();
  };
}
