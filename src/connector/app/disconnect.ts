import { rmSync } from "node:fs";
import { INSTALL_STEPS } from "@/connector/agents/install";
import { foldersToHook } from "@/connector/agents/install/hooked-folders";
import { reportPauses } from "@/connector/agents/write-gate/pause";
import type { Checkout } from "@/connector/repositories/checkout";
import { createClient } from "@/connector/repositories/client";
import { readConfig } from "@/connector/repositories/config";
import { type Connection, stateFolderOf } from "@/connector/repositories/connection";
import { failedAs } from "@/connector/repositories/request";

/** A token that was made in the browser is kept, since it may be in use elsewhere. */
export async function revokeToken(connection: Connection): Promise<"revoked" | "kept" | "unreachable"> {
  try {
    const signal = AbortSignal.timeout(3_000);
    return (await createClient(connection).agent.disconnect.mutate(undefined, { signal })).revoked ? "revoked" : "kept";
  } catch (error) {
    return failedAs("unauthorized", error) ? "revoked" : "unreachable";
  }
}

/** Undoes `connect`. Only revoking the token needs the server. Returns what happened to the token, if there was one. */
export async function disconnect(checkout: Checkout) {
  const folder = stateFolderOf(checkout);
  const config = readConfig(folder);
  // Hooks outlive their state folder if that is deleted, or if the repository is moved.
  const place = config ?? { folder, setup: { ...checkout, hookedFolders: await foldersToHook(checkout) } };
  for (const step of INSTALL_STEPS.toReversed()) await step.uninstall(place);
  if (config) await reportPauses(config);
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  return config && revokeToken(config.connection);
}
