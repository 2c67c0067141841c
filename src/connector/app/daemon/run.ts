// The connector: one process for all of a user's checkouts.
import { rmSync, writeFileSync } from "node:fs";
import { isPluginInstalled, refreshPlugin } from "@/connector/agents/adapters/claude/plugin";
import { type DaemonStatus, pidFile } from "@/connector/agents/daemon/address";
import { decodeToolEvent } from "@/connector/agents/daemon/tool-event";
import { repairLauncher } from "@/connector/agents/install/launcher";
import { placeOf } from "@/connector/agents/routing/place";
import { sessionReports } from "@/connector/agents/sessions/reports";
import { readIfPresent } from "@/connector/platform/files";
import { createClient } from "@/connector/repositories/client";
import { hookedConfigs } from "@/connector/repositories/config";
import { configFolder } from "@/connector/repositories/connection";
import { reportCurrentFootprint } from "@/connector/tasks/footprint/report";
import { networkVariablesOf } from "@/lib/platform/proxy/variables";
import { answerToolEvent } from "../hook/tool-call";
import { ServedCheckouts } from "./checkouts";
import { endTurn } from "./end-turn";
import { listen } from "./listener";
import { startStandby } from "./standby";
import { startWork } from "./start-work";

const CHECK_EVERY_MS = 250;
/** `connect` and `disconnect` ask for a reload. This finds what else has changed, such as a deleted repository. */
const RELOAD_EVERY_MS = 2_000;

/** Resolves to true once the connector is serving, or to false if another one is already running. */
export async function runDaemon(log: (message: string) => void, { inBackground = false } = {}) {
  // Otherwise it would keep a repository's folder in use, and fail once that is deleted.
  process.chdir(configFolder());
  const checkouts = new ServedCheckouts(log);
  const isListening = await listen({
    "GET /status": (): DaemonStatus => ({
      folders: checkouts.folders,
      cutOff: checkouts.cutOff,
      network: networkVariablesOf(process.env),
    }),
    "POST /reload": () => checkouts.reload().then(() => true),
    "POST /footprint": (worktree) => {
      const place = placeOf(worktree);
      // A session that has exited cannot be told of a failure, and the next report replaces this one.
      if (place) reportCurrentFootprint(createClient(place.config.connection), place.checkout).catch(() => {});
      return true;
    },
    "POST /approved": (sessionId) => {
      startWork(sessionId).catch((error) => log(error.message));
      return true;
    },
    "POST /reports": (folder) => {
      for (const config of hookedConfigs()) if (config.folder === folder) void sessionReports.flush(config);
      return true;
    },
    "POST /": (body) =>
      answerToolEvent(
        decodeToolEvent(body),
        (config) => checkouts.writeGateOf(config),
        (sessionId) => endTurn(sessionId).catch((error) => log(error.message)),
      ),
  });
  if (!isListening) return false;

  writeFileSync(pidFile(), `${process.pid}`);
  setInterval(() => readIfPresent(pidFile()) === `${process.pid}` || process.exit(0), CHECK_EVERY_MS);
  // A fault in one checkout's work must not end the others'.
  process.on("unhandledRejection", (error) => log(`${error}`));
  process.on("uncaughtException", (error) => log(`${error}`));
  repairLauncher();
  if (isPluginInstalled()) refreshPlugin();
  if (inBackground) startStandby(log);

  await checkouts.reload();
  setInterval(async () => {
    await checkouts.reload();
    // While any hooks are installed, it answers them faster than they can answer themselves.
    if (checkouts.folders.length === 0 && hookedConfigs().length === 0) rmSync(pidFile(), { force: true });
  }, RELOAD_EVERY_MS);
  return true;
}
