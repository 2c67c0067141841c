// A killed connector leaves the write gate refusing every call, and no hook fires for a refused call. So a connector
// keeps a shell asleep on a pipe, which the system closes however the connector ends. A shell takes next to no memory.
import { spawn } from "node:child_process";
import { watchFile } from "node:fs";
import { join } from "node:path";
import { pidFile } from "@/connector/agents/daemon/address";
import type { Site } from "@/connector/repositories/setup";

// A connector that was stopped or replaced is no longer named in the file. Paths come as variables, which need no quoting.
const SCRIPT = `read _; { read holder < "$COUNTERSIGN_PID_FILE"; } 2> /dev/null
[ "$holder" = "$1" ] && exec "$COUNTERSIGN_NODE" "$COUNTERSIGN_MAIN" connector --state-folder "$COUNTERSIGN_FOLDER"`;
/** One that keeps crashing is started this often in a minute, and must then last out that minute to be guarded again. */
const MAX_STARTS = 5;
const MINUTE = 60_000;

/** Long enough for an installation or a build to finish. */
const SETTLE_MS = 5_000;

/** A connector loads its code as it needs it, so after an upgrade it must make way for the new one. */
function endOnceReplaced(program: string) {
  let ending: NodeJS.Timeout | undefined;
  watchFile(program, ({ size }) => {
    clearTimeout(ending);
    if (size > 0) ending = setTimeout(() => process.exit(0), SETTLE_MS);
  });
}

/** Has this connector started again at once if it is killed, crashes or is upgraded. */
export function startStandby({ folder, setup }: Site, log: (message: string) => void) {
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
    endOnceReplaced(env.COUNTERSIGN_MAIN);
    const shell = spawn("/bin/sh", ["-c", SCRIPT, "countersign-standby", `${process.pid}`], {
      env,
      detached: true,
      stdio: ["pipe", "ignore", "inherit"],
    }).on("error", (error) => log(`Nothing will start this connector again if it is killed: ${error.message}`));
    // Whoever asks it to end means it.
    process.once("SIGTERM", () => {
      shell.kill("SIGKILL");
      process.exit(0);
    });
  }
  if (starts.length < MAX_STARTS) standBy();
  else setTimeout(standBy, Math.max(0, Math.min(...starts) + MINUTE - Date.now()));
}
