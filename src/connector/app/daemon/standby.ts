// A killed connector would leave the checkouts offline until the next hook runs. So it starts a small shell that
// blocks on a pipe, and starts the connector again when the pipe closes.
import { spawn } from "node:child_process";
import { watchFile } from "node:fs";
import { join } from "node:path";
import { pidFile } from "@/connector/agents/daemon/address";
import { daemonCommand } from "@/connector/agents/daemon/control";
import { DIST } from "@/connector/agents/install/launcher";
import { hasPosixShell } from "@/lib/platform/os";

// Its arguments are the pid file, the process that the file must still name, and the command.
const SCRIPT = `read _; { read holder < "$1"; } 2> /dev/null; [ "$holder" = "$2" ] && shift 2 && exec "$@"`;
/** After this many starts in a minute, the connector must survive that minute before it gets a standby again. */
const MAX_STARTS = 5;
const MINUTE = 60_000;

/** Long enough for an installation or a build to finish. */
const SETTLE_MS = 5_000;

/** The connector loads its code lazily, so it must restart once that code is replaced or removed. */
function exitAfterUpgrade() {
  let ending: NodeJS.Timeout | undefined;
  watchFile(join(DIST, "main.js"), () => {
    clearTimeout(ending);
    ending = setTimeout(() => process.exit(0), SETTLE_MS);
  });
}

/** Restarts this connector at once if it is killed, crashes or is upgraded. With no shell, the next hook does. */
export function startStandby(log: (message: string) => void) {
  exitAfterUpgrade();
  if (!hasPosixShell()) return;
  const starts: number[] = [...JSON.parse(process.env.COUNTERSIGN_STARTS ?? "[]"), Date.now()].slice(-MAX_STARTS);
  function standBy() {
    const { command, args } = daemonCommand();
    const shell = spawn(
      "/bin/sh",
      ["-c", SCRIPT, "countersign-standby", pidFile(), `${process.pid}`, command, ...args],
      {
        env: { ...process.env, COUNTERSIGN_STARTS: JSON.stringify(starts) },
        detached: true,
        stdio: ["pipe", "ignore", "inherit"],
      },
    ).on("error", (error) => log(`Nothing will start this connector again if it is killed: ${error.message}`));
    // SIGTERM is a deliberate stop, so do not restart.
    process.once("SIGTERM", () => {
      shell.kill("SIGKILL");
      process.exit(0);
    });
  }
  if (starts.length < MAX_STARTS) standBy();
  else setTimeout(standBy, Math.max(0, Math.min(...starts) + MINUTE - Date.now()));
}
