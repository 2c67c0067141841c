import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { Checkout } from "@/connector/repositories/checkout";
import { type CheckoutConfig, readConfig, type Setup, saveConfig } from "@/connector/repositories/config";
import { requireConnection, stateFolderOf } from "@/connector/repositories/connection";
import { nameMachine } from "@/connector/repositories/machine";
import { DEFAULT_WAIT_MS } from "@/connector/reviews/wait";

/** The earlier choices, combined with the current paths of this checkout and this installation. */
export const setupFor = ({ root, commonDir }: Checkout, earlier?: Setup): Setup => ({
  hookedFolders: [],
  waitMs: DEFAULT_WAIT_MS,
  ...earlier,
  root,
  commonDir,
  node: process.execPath,
  path: process.env.PATH ?? "",
  dist: dirname(fileURLToPath(import.meta.url)),
  gated: false,
  permissionPrompts: false,
});

/** The config that `connect` stored, or else one without hooks that uses COUNTERSIGN_URL and COUNTERSIGN_TOKEN. */
export function configForConnector(checkout: Checkout): CheckoutConfig {
  const folder = stateFolderOf(checkout);
  const earlier = readConfig(folder);
  if (earlier && earlier.setup.hookedFolders.length > 0) return earlier;
  const config = { folder, connection: requireConnection(checkout), setup: setupFor(checkout, earlier?.setup) };
  if (!earlier) nameMachine(folder);
  saveConfig(config);
  return config;
}
