// If the connector is killed, the write gate denies every call, and no hook runs to restart it. So the connector starts
// a small shell that blocks on a pipe, and restarts the connector when the pipe closes.
import { spawn } from "node:child_process";
import { watchFile } from "node:fs";
import { join } from "node:path";
import { pidFile } from "@/connector/agents/daemon/address";
import type { CheckoutConfig } from "@/connector/repositories/config";

// The shell restarts the connector only if the pid file still names it. Paths are passed as variables, to avoid
// quoting.
const SCRIPT = `read _; { read holder < "$COUNTERSIGN_PID_FILE"; } 2> /dev/null
[ "$holder" = "$1" ] && exec "$COUNTERSIGN_NODE" "$COUNTERSIGN_MAIN" connector --state-folder "$COUNTERSIGN_FOLDER"`;
/** After this many starts in a minute, the connector must survive that minute before it gets a standby again. */
const MAX_STARTS = 5;
const MINUTE = 60_000;

/** Long enough for an installation or a build to finish. */
const SETTLE_MS = 5_000;

/** The connector loads its code lazily, so it must restart after an upgrade. */
function exitAfterUpgrade(program: string) {
  let ending: NodeJS.Timeout | undefined;
  watchFile(program, ({ size }) => {
    clearTimeout(ending);
    if (size > 0) ending = setTimeout(() => process.exit(0), SETTLE_MS);
  });
}

/** Restarts this connector at once if it is killed, crashes or is upgraded. */
export function startStandby({ folder, setup }: CheckoutConfig, log: (message: string) => void) {
  if (process.platform === "win32") return;
  const starts: number[] = [...JSON.parse(process.env.COUNTERSIGN_STARTS ?? "[]"), Date.now()].slice(-MAX_STARTS);
  const env = {
    ...process.env,
    COUNTERSIGN_PID_FILE: pidFile(folder),
    COUNTERSIGN_NODE: setup.node,
    COUNTERSIGN_MAIN: join(setup.dist, "main.js"),
    COUNTERSIGN_FOLDER: folder,
    COUNTERSIGN_STARTS: JSON.stringify(starts),
  };
  function standBy() {
    exitAfterUpgrade(env.COUNTERSIGN_MAIN);
    const shell = spawn("/bin/sh", ["-c", SCRIPT, "countersign-standby", `${process.pid}`], {
      env,
      detached: true,
      stdio: ["pipe", "ignore", "inherit"],
    }).on("error", (error) => log(`Nothing will start this connector again if it is killed: ${error.message}`));
    // SIGTERM is a deliberate stop, so do not restart.
    process.once("SIGTERM", () => {
      shell.kill("SIGKILL");
      process.exit(0);
    });
  }
  if (starts.length < MAX_STARTS) standBy();
  else setTimeout(standBy, Math.max(0, Math.min(...starts) + MINUTE - Date.now()));
}
