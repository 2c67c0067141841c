import { join } from "node:path";
import { readStored, writeStored } from "@/connector/platform/files";
import { type Connection, connectionFile, enterStateFolder } from "./connection";

/** What `connect` chose for one checkout. Its hooks are derived from this alone. */
export interface Setup {
  root: string;
  commonDir: string;
  /** The folders whose local Claude Code settings hold the hooks. */
  hookedFolders: string[];
  /** The Node binary and the built package that hooks run. */
  node: string;
  dist: string;
  /** Where `connect` found git. A hook may be started with no PATH at all. */
  path: string;
  /** How long an agent waits for a decision. */
  waitMs: number;
  /** Unset leaves the default mode as it is. False undoes an earlier true. */
  planMode?: boolean;
  /** The worktree whose committed settings were given the hint for teammates. */
  hintedWorktree?: string;
  /** Where the connector listens, once it has run. */
  port?: number;
  /** Copied from the project's policy. */
  gated: boolean;
  permissionPrompts: boolean;
}

/** A connected checkout's stored configuration. `folder` is its state folder. */
export interface Site {
  folder: string;
  connection: Connection;
  setup: Setup;
}

const setupFile = (folder: string) => join(folder, "setup.json");

export function readSite(folder: string): Site | null {
  const connection = readStored<Connection>(connectionFile(folder));
  const setup = readStored<Setup>(setupFile(folder));
  return connection && setup && { folder, connection, setup };
}

export function requireSite(folder: string): Site {
  const site = readSite(folder);
  if (!site) throw new Error("This checkout is not connected. Run `countersign connect` in it.");
  return site;
}

export const saveSetup = ({ folder, setup }: Site) => writeStored(setupFile(folder), setup);

export function saveSite(site: Site) {
  saveSetup(site);
  writeStored(connectionFile(site.folder), site.connection);
}

/** Loads the config and sets up the environment for a hook, and for any connector that it starts. */
export function enterSite(folder: string): Site {
  const site = requireSite(folder);
  enterStateFolder(folder);
  process.env.PATH ||= site.setup.path;
  return site;
}
