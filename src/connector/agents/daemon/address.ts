import { get } from "node:http";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import type { PartialConfig } from "../install/step";

export const HOOK_PATH = "/countersign/connector";

export const daemonUrl = (port: number) => `http://127.0.0.1:${port}${HOOK_PATH}`;

/** Holds the process id of the checkout's connector. A connector exits if the file names another process. */
export const pidFile = (stateFolder: string) => join(stateFolder, "connector.pid");

/** The connector's response to a GET, which distinguishes it from any other program on its port. */
export const greetingOf = (stateFolder: string) => `Countersign connector ${basename(stateFolder)}`;

export function isDaemonRunning({ folder, setup: { port } }: PartialConfig): Promise<boolean> {
  return new Promise((resolve) => {
    if (!port) return resolve(false);
    get(daemonUrl(port), { agent: false, signal: AbortSignal.timeout(2_000) }, async (response) =>
      resolve((await text(response).catch(() => "")) === greetingOf(folder)),
    ).on("error", () => resolve(false));
  });
}
