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
export interface CheckoutConfig {
  folder: string;
  connection: Connection;
  setup: Setup;
}

const setupFile = (folder: string) => join(folder, "setup.json");

export function readConfig(folder: string): CheckoutConfig | null {
  const connection = readStored<Connection>(connectionFile(folder));
  const setup = readStored<Setup>(setupFile(folder));
  return connection && setup && { folder, connection, setup };
}

export function requireConfig(folder: string): CheckoutConfig {
  const config = readConfig(folder);
  if (!config) throw new Error("This checkout is not connected. Run `countersign connect` in it.");
  return config;
}

export const saveSetup = ({ folder, setup }: CheckoutConfig) => writeStored(setupFile(folder), setup);

export function saveConfig(config: CheckoutConfig) {
  saveSetup(config);
  writeStored(connectionFile(config.folder), config.connection);
}

/** Loads the config and sets up the environment for a hook, and for any connector that it starts. */
export function enterConfig(folder: string): CheckoutConfig {
  const config = requireConfig(folder);
  enterStateFolder(folder);
  process.env.PATH ||= config.setup.path;
  return config;
}
