import { renameSync, rmSync } from "node:fs";
import type { Server } from "node:net";
import { join } from "node:path";
import { releaseIn } from "@/lib/platform/release";
import { lockDataFolder, makeDataFolder, storedSecretOf, storeSecret } from "@/server/platform/data-folder";
import { createClient } from "@/server/platform/db/client";
import { embeddedFolder, requireOpenable } from "@/server/platform/db/embedded-folder";
import { explainError, UnusableDatabase } from "@/server/platform/db/faults";
import { knownMigrations } from "@/server/platform/db/migrate";
import { openDatabase } from "@/server/platform/db/open";
import { upgradeProjections } from "@/server/platform/events/projections";
import { verify } from "@/server/platform/events/verify";
import type { Settings } from "@/server/platform/settings";
import { REGISTRY } from "../registry";
import { secretCheckOf } from "./backup";
import { type Header, readBackup } from "./file";
import { describeHolds } from "./hold-access";
import { loadBackup, type RestoreRequest } from "./load";

/** Reads the file to its end, before anything is made or opened. */
async function inspect(file: string): Promise<Header> {
  const parts = readBackup(file);
  const header: Header = (await parts.next()).value;
  while (!(await parts.next()).done);
  const known = knownMigrations();
  if (header.migrations.every((name) => known.includes(name))) return header;
  throw new Error(`This backup is from a newer Countersign (${releaseIn(header.release)}). Upgrade to restore it.`);
}

/** Returns whether the server will have the secret that the backup's server had. */
function restoreSecret(settings: Settings, { secret, secretCheck }: Header): boolean {
  if (secret && !settings.secret) storeSecret(settings, secret);
  const own = storedSecretOf(settings);
  return own !== undefined && secretCheckOf(own) === secretCheck;
}

async function loadInto(settings: Settings, request: RestoreRequest, header: Header) {
  const connection = await openDatabase(settings, { migrates: false });
  try {
    await loadBackup(connection, header, request);
    const db = createClient(connection);
    await upgradeProjections(db, REGISTRY);
    return { ...(await verify(db, REGISTRY, { rebuild: false })), held: await describeHolds(db) };
  } finally {
    await connection.close();
  }
}

/**
 * For a database that cannot be opened. It is moved aside only once the new one is complete, and it is never deleted.
 */
async function loadBeside(settings: Settings, request: RestoreRequest, header: Header) {
  const beside = { ...settings, dataDir: join(settings.dataDir, "restoring") };
  const clear = () => rmSync(beside.dataDir, { recursive: true, force: true });
  clear();
  try {
    makeDataFolder(beside);
    const loaded = await loadInto(beside, request, header);
    const setAside = `${embeddedFolder(settings)}.replaced-${Date.now()}`;
    renameSync(embeddedFolder(settings), setAside);
    renameSync(embeddedFolder(beside), embeddedFolder(settings));
    return { ...loaded, setAside };
  } finally {
    clear();
  }
}

async function load(settings: Settings, request: RestoreRequest, header: Header) {
  try {
    return { ...(await loadInto(settings, request, header)), setAside: null };
  } catch (error) {
    const isUnusable = explainError(error, settings) instanceof UnusableDatabase;
    if (isUnusable && request.force && !settings.databaseUrl) return loadBeside(settings, request, header);
    throw error;
  }
}

/** Unlike the other operations it is never handed to a running server, which would go on with stale caches. */
export async function restore(settings: Settings, request: RestoreRequest) {
  const header = await inspect(request.file);
  let lock: Server | undefined;
  try {
    if (!settings.databaseUrl && !request.force) requireOpenable(embeddedFolder(settings));
    lock = await lockDataFolder(settings, "Stop it, then restore.");
    lock?.on("connection", (socket) => socket.destroy());
    const loaded = await load(settings, request, header);
    return { ...loaded, createdAt: header.createdAt, hasSameSecret: restoreSecret(settings, header) };
  } catch (error) {
    throw explainError(error, settings);
  } finally {
    lock?.close();
  }
}
