import { accessSync, constants, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { diskFull, isDiskFull } from "./db/faults";
import { lockFolder } from "./db/folder-lock";
import { newSecret } from "./ids";
import type { Settings } from "./settings";

export function makeDataFolder({ dataDir }: Settings) {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    accessSync(dataDir, constants.W_OK);
  } catch (error) {
    if (isDiskFull(error)) throw diskFull(dataDir);
    const { code } = error as NodeJS.ErrnoException;
    throw new Error(
      `Cannot write to the data folder ${dataDir} (${code}). Let the server's user write to it, or choose another with --data-dir.`,
    );
  }
}

/** Locks the embedded database for this process, or fails with `advice`. A Postgres server needs no lock. */
export async function lockDataFolder(settings: Settings, advice: string) {
  if (settings.databaseUrl) return;
  makeDataFolder(settings);
  const folder = await lockFolder(settings.dataDir);
  if ("lock" in folder) return folder.lock;
  folder.holder.destroy();
  throw new Error(`Another Countersign is using ${settings.dataDir}. ${advice}`);
}

const secretFile = ({ dataDir }: Settings) => join(dataDir, "secret");

export const storedSecretOf = (settings: Settings) =>
  settings.secret ??
  ((existsSync(secretFile(settings)) && readFileSync(secretFile(settings), "utf8").trim()) || undefined);

export const missingSecret = (settings: Settings) =>
  `The secret ${secretFile(settings)} is missing. With a new one everybody signs in again, and webhooks, GitHub tokens ` +
  "and push notifications must be set up again. To keep them, put the old file back or set COUNTERSIGN_SECRET, and restart the server.";

/** Keeps a copy of the previous secret, since another database may still need it. */
export function storeSecret(settings: Settings, secret: string): string {
  const earlier = storedSecretOf(settings);
  if (earlier === secret) return secret;
  makeDataFolder(settings);
  const file = secretFile(settings);
  if (earlier) writeFileAtomic.sync(`${file}.replaced-${Date.now()}`, earlier, { mode: 0o600 });
  writeFileAtomic.sync(file, secret, { mode: 0o600 });
  return secret;
}

export const secretOf = (settings: Settings) => storedSecretOf(settings) || storeSecret(settings, newSecret());
