import { existsSync } from "node:fs";
import { workFolderIn } from "../changes/work-folder";
import { folderNameOf } from "../checkout";
import { engineerPaths } from "../engineer/folders";
import { Scanning } from "../harness/scanning";
import { HANDLERS } from "../operations";
import { answerOperation } from "../operations/serve";
import { machineOf, recallMachineName } from "../repository/machine";
import type { Site } from "../setup";
import type { Link } from "./link";

const RETRY_MS = 30_000;

/** Shows this checkout to its project each time that the link is through, and answers the server's operations. */
export function attachCheckout(site: Site, link: Link, log: (message: string) => void) {
  const connector = { site, link, log, scanning: new Scanning(site, log) };
  let retry: NodeJS.Timeout | undefined;
  function retryLater() {
    clearTimeout(retry);
    retry = setTimeout(attach, RETRY_MS);
  }
  async function attach() {
    clearTimeout(retry);
    try {
      await recallMachineName(site, folderNameOf(site.setup));
    } catch {
      return retryLater();
    }
    if (!link.connected) return;
    link.emit("attach", { machine: machineOf(site.folder).name, path: site.setup.root }, (checkoutId) => {
      if (checkoutId) connector.scanning.follow(checkoutId);
      else retryLater();
    });
  }
  // A change set that a kill cut short is settled at once, whether or not the server is there.
  if (existsSync(workFolderIn(site.folder))) {
    import("../changes/apply").then(({ recoverAtStart }) => recoverAtStart(site)).catch((error) => log(error.message));
  }
  link.on("projects", attach);
  link.on("projects", () => {
    if (!existsSync(engineerPaths(site.folder).record)) return;
    import("../engineer/engineer")
      .then(({ engineerOf }) => engineerOf(connector).report())
      .catch((error) => log(error.message));
  });
  link.on(
    "change",
    ({ tasks }) => tasks.some(({ writeBack }) => writeBack === "due") && connector.scanning.fetchDecisions(),
  );
  link.on("disconnect", () => connector.scanning.follow(null));
  link.on("operation", async (name, input, answer) => {
    if (typeof answer === "function") answer(await answerOperation(HANDLERS, connector, name, input));
  });
}
