import { hash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import envPaths from "env-paths";
import { ignoreErrors, readStored } from "@/connector/platform/files";
import type { Checkout } from "./checkout";

export interface Connection {
  url: string;
  token: string;
}

/** Holds all that Countersign keeps for this user. The launcher sets the variable, as a hook may have no others. */
export const configFolder = () =>
  process.env.COUNTERSIGN_CONFIG_FOLDER ?? envPaths("countersign", { suffix: "" }).config;

export const stateFolders = () => join(configFolder(), "checkouts");

export const listStateFolders = () =>
  (ignoreErrors(["ENOENT", "ENOTDIR", "EACCES"], () => readdirSync(stateFolders())) ?? []).map((name) =>
    join(stateFolders(), name),
  );

/** For a program that is given one checkout's state folder, and may have no environment. */
export function enterStateFolder(stateFolder: string) {
  process.env.COUNTERSIGN_CONFIG_FOLDER = dirname(dirname(stateFolder));
}

/** Where this machine keeps a repository's token and state: outside it, and the same for all its worktrees. */
export function stateFolderOf({ root, commonDir }: Pick<Checkout, "root" | "commonDir">): string {
  const key = hash("sha256", commonDir).slice(0, 12);
  const own = join(stateFolders(), `${basename(root).replace(/[^\w.-]/g, "_")}-${key}`);
  if (existsSync(connectionFile(own))) return own;
  // A linked worktree of a submodule knows its repository by another name than the main worktree does.
  return listStateFolders().find((folder) => folder.endsWith(`-${key}`) && existsSync(connectionFile(folder))) ?? own;
}

export const connectionFile = (stateFolder: string) => join(stateFolder, "connection.json");

/** The server's origin, from an address as people type or paste it. */
export function serverUrlOf(address: string): string {
  const typed = address.trim();
  const isLocal = /^(localhost|[\d.]+|\[.*\])(:|\/|$)/i.test(typed);
  const full = typed.includes("://") ? typed : `${isLocal ? "http" : "https"}://${typed}`;
  if (!/^https?:/i.test(full) || !URL.canParse(full)) {
    throw new Error("The server's address must look like https://countersign.example.com or http://localhost:4400.");
  }
  return new URL(full).origin;
}

/**
 * The stored connection, overridden by COUNTERSIGN_URL and COUNTERSIGN_TOKEN.
 * A stored token is never sent to any server but its own.
 */
export function findConnection(checkout: Checkout | null): Connection | null {
  const { COUNTERSIGN_URL, COUNTERSIGN_TOKEN } = process.env;
  const stored = checkout && readStored<Connection>(connectionFile(stateFolderOf(checkout)));
  const url = COUNTERSIGN_URL ? serverUrlOf(COUNTERSIGN_URL) : stored?.url;
  const token = COUNTERSIGN_TOKEN?.trim() || (stored?.url === url ? stored?.token : undefined);
  return url && token ? { url, token } : null;
}

export function requireConnection(checkout: Checkout | null): Connection {
  const connection = findConnection(checkout);
  if (connection) return connection;
  throw new Error(
    "Not connected to a server. Run `countersign connect URL` in your repository, or set both COUNTERSIGN_URL and COUNTERSIGN_TOKEN.",
  );
}
