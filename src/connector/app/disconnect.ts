import { existsSync, renameSync, rmSync } from "node:fs";
import { isPluginInstalled, refreshPlugin } from "@/connector/agents/adapters/claude/plugin";
import { socketFile } from "@/connector/agents/daemon/address";
import { logFile, reloadDaemon, stopDaemon } from "@/connector/agents/daemon/control";
import { INSTALL_STEPS } from "@/connector/agents/install";
import { foldersToHook } from "@/connector/agents/install/hooked-folders";
import { removeLauncher } from "@/connector/agents/install/launcher";
import { mailboxesFolder } from "@/connector/agents/mailbox/mailbox";
import { trailsFolder } from "@/connector/agents/sessions/trail";
import { resumptions } from "@/connector/agents/stops/resume";
import { reportPauses } from "@/connector/agents/write-gate/pause";
import { ignoreErrors } from "@/connector/platform/files";
import type { Checkout } from "@/connector/repositories/checkout";
import { otherConfigs, readConfigIfWhole } from "@/connector/repositories/config";
import { connectionFile, stateFolderOf } from "@/connector/repositories/connection";
import { ownConnectorFile } from "./daemon/migrate";
import { signOut } from "./sign-in";

/** Moves it first: work that the connector had begun may still write there, and a folder that gains a file cannot go. */
function removeStateFolder(folder: string) {
  const moved = `${folder}.${process.pid}.removed`;
  ignoreErrors(["ENOENT", "EPERM", "EBUSY"], () => renameSync(folder, moved));
  rmSync(existsSync(moved) ? moved : folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Undoes `connect`. What checkouts share goes with the last. Only revoking the token needs the server. */
export async function disconnect(checkout: Checkout) {
  const folder = stateFolderOf(checkout);
  const config = readConfigIfWhole(folder);
  const others = otherConfigs(folder).map(({ setup }) => setup.root);
  // End the connector's work here first, or it could write back what is removed below.
  for (const file of [connectionFile(folder), ownConnectorFile(folder)]) rmSync(file, { force: true });
  await (others.length > 0 ? reloadDaemon() : stopDaemon());

  // Settings outlive their state folder if that is deleted, or if the repository is moved.
  const place = config ?? { folder, setup: { ...checkout, hookedFolders: await foldersToHook(checkout) } };
  const warnings: string[] = [];
  for (const step of INSTALL_STEPS.toReversed()) {
    try {
      await step.uninstall(place);
    } catch (error) {
      warnings.push((error as Error).message);
    }
  }
  if (config) await reportPauses(config);
  if (config) await resumptions.flush(config);
  removeStateFolder(folder);
  if (isPluginInstalled()) refreshPlugin();
  if (others.length === 0) {
    removeLauncher();
    for (const file of [socketFile(), logFile(), mailboxesFolder(), trailsFolder()])
      rmSync(file, { recursive: true, force: true });
  }
  return { token: config && (await signOut(folder, config.connection)), others, warnings };
}
