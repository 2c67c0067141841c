import { existsSync } from "node:fs";
import { workFolderIn } from "@/connector/harness/change-sets/work-folder";
import type { Connector } from "@/connector/harness/connector";
import { engineerPaths } from "@/connector/harness/engineer/folders";
import { Scanning } from "@/connector/harness/scanning";
import { folderNameOf } from "@/connector/repositories/checkout";
import { machineOf, recallMachineName } from "@/connector/repositories/machine";
import { HANDLERS } from "../operations";
import { answerOperation } from "../operations/serve";

const RETRY_MS = 30_000;

/** Attaches this checkout to its project on every connection, and answers the server's operations. */
export function attachCheckout({ config, link, log, signal }: Omit<Connector, "scanning">) {
  const connector = { config, link, log, signal, scanning: new Scanning(config, log, signal) };
  let retry: NodeJS.Timeout | undefined;
  function retryLater() {
    clearTimeout(retry);
    retry = setTimeout(attach, RETRY_MS);
  }
  async function attach() {
    clearTimeout(retry);
    if (signal.aborted) return;
    try {
      await recallMachineName(config, folderNameOf(config.setup));
    } catch {
      return retryLater();
    }
    if (!link.connected) return;
    link.emit("attach", { machine: machineOf(config.folder).name, path: config.setup.root }, (checkoutId) => {
      if (checkoutId) connector.scanning.setCheckoutId(checkoutId);
      else retryLater();
    });
  }
  // Recover an interrupted change set at once, without waiting for the server.
  if (existsSync(workFolderIn(config.folder))) {
    import("@/connector/harness/change-sets/apply")
      .then(({ recoverAtStart }) => recoverAtStart(config))
      .catch((error) => log(error.message));
  }
  link.on("projects", attach);
  link.on("projects", () => {
    if (!existsSync(engineerPaths(config.folder).record)) return;
    import("@/connector/harness/engineer/engineer")
      .then(({ engineerOf }) => engineerOf(connector).report())
      .catch((error) => log(error.message));
  });
  link.on(
    "change",
    ({ tasks }) => tasks.some(({ writeBack }) => writeBack === "due") && connector.scanning.fetchDecisions(),
  );
  link.on("disconnect", () => connector.scanning.setCheckoutId(null));
  link.on("operation", async (name, input, answer) => {
    if (typeof answer === "function") answer(await answerOperation(HANDLERS, connector, name, input));
  });
}
