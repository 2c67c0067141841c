import { releaseIn } from "@/lib/release";
import { lockDataFolder, storedSecretOf, storeSecret } from "../data-folder";
import { createClient } from "../db/client";
import { knownMigrations } from "../db/migrate";
import { openDatabase } from "../db/open";
import { upgradeProjections } from "../events/projections";
import { verify } from "../events/verify";
import type { Settings } from "../settings";
import { secretCheckOf } from "./backup";
import { type Header, readBackup } from "./file";
import { loadBackup } from "./load";

/** Reads the file to its end, before anything is made or opened. */
async function inspect(file: string): Promise<Header> {
  const parts = readBackup(file);
  const header: Header = (await parts.next()).value;
  while (!(await parts.next()).done);
  const known = knownMigrations();
  if (header.migrations.every((name) => known.includes(name))) return header;
  throw new Error(`This backup is from a newer Countersign (${releaseIn(header.release)}). Upgrade to restore it.`);
}

/** Gives whether the server will have the secret that the backup's server had. */
function settleSecret(settings: Settings, { secret, secretCheck }: Header): boolean {
  if (secret && !settings.secret) storeSecret(settings, secret);
  const own = storedSecretOf(settings);
  return own !== undefined && secretCheckOf(own) === secretCheck;
}

/** Unlike the other operations it is never handed to a running server, which would go on with stale caches. */
export async function restore(settings: Settings, { file, force }: { file: string; force: boolean }) {
  const header = await inspect(file);
  const lock = await lockDataFolder(settings, "Stop it, then restore.");
  lock?.on("connection", (socket) => socket.destroy());
  const connection = await openDatabase(settings);
  try {
    await loadBackup(connection.pool, file, header, force);
    const hasSameSecret = settleSecret(settings, header);
    const db = createClient(connection);
    await upgradeProjections(db);
    const verification = await verify(db, { rebuild: false });
    return { ...verification, createdAt: header.createdAt, hasSameSecret };
  } finally {
    await connection.close();
    lock?.close();
  }
}
