import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { Checkout } from "@/connector/repositories/checkout";
import { requireConnection, stateFolderOf } from "@/connector/repositories/connection";
import { nameMachine } from "@/connector/repositories/machine";
import { readSite, type Setup, type Site, saveSite } from "@/connector/repositories/setup";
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
export function siteForConnector(checkout: Checkout): Site {
  const folder = stateFolderOf(checkout);
  const earlier = readSite(folder);
  if (earlier && earlier.setup.hookedFolders.length > 0) return earlier;
  const site = { folder, connection: requireConnection(checkout), setup: setupFor(checkout, earlier?.setup) };
  if (!earlier) nameMachine(folder);
  saveSite(site);
  return site;
}
