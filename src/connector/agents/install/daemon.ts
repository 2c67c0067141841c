import { ensureDaemon, logFile, stopDaemon } from "../daemon/control";
import type { InstallStep } from "./step";

export const daemon: InstallStep = {
  async install(site) {
    if (await ensureDaemon(site)) return [];
    throw new Error(`The connector did not start. ${logFile(site.folder)} says why.`);
  },
  uninstall: stopDaemon,
};
