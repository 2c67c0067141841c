// Turns what a disk or a database throws into one line with the cause and the remedy.
import { statfsSync } from "node:fs";

/** The database cannot be used as it is. For a data folder, `restore --force` moves it out of the way. */
export class UnusableDatabase extends Error {}

const DISK_FULL = ["53100", "ENOSPC", "EDQUOT"];
const NOT_WRITABLE = ["EROFS", "EACCES", "EPERM"];
/** Postgres's codes for corrupt data, a corrupt index and a missing file. */
const DAMAGED = ["XX001", "XX002", "58P01"];

type DatabaseError = Error & {
  code?: string;
  path?: string;
  meta?: { driverAdapterError?: DatabaseError };
  cause?: { originalCode?: string };
};

/** The system's code, or Postgres's, however Prisma has wrapped it. */
function codeOf(error: unknown): string {
  const thrown = error as DatabaseError | undefined;
  return (thrown?.meta?.driverAdapterError ?? thrown)?.cause?.originalCode ?? thrown?.code ?? "";
}

export const isDiskFull = (error: unknown) => DISK_FULL.includes(codeOf(error));

export const isDatabaseError = (error: unknown) =>
  error instanceof Error && /^(PrismaClient|DriverAdapter)/.test(error.name);

export function hasRoom(folder: string, bytes: number) {
  try {
    const { blocks, bfree, bavail, bsize } = statfsSync(folder);
    // Some file systems report no size, and some keep blocks for root.
    return blocks === 0 || (process.getuid?.() === 0 ? bfree : bavail) * bsize >= bytes;
  } catch {
    return true;
  }
}

export const diskFull = (place: string) =>
  new Error(`The disk is full (${place}). Free some space there, then try again.`);

export const damaged = (place: string, cause: string) =>
  new UnusableDatabase(
    `The database in ${place} is damaged (${cause}). Put back a whole copy of it, or restore a backup with "countersign restore FILE --force".`,
  );

/** Returns any other error unchanged. */
export function explainError(error: unknown, { dataDir, databaseUrl }: { dataDir: string; databaseUrl?: string }) {
  const code = codeOf(error);
  const { path } = error as DatabaseError;
  const place = databaseUrl && !path ? "DATABASE_URL" : dataDir;
  if (isDiskFull(error)) return diskFull(place);
  if (DAMAGED.includes(code)) return damaged(place, `SQLSTATE ${code}`);
  if (NOT_WRITABLE.includes(code)) {
    return new Error(`Cannot use ${path ?? dataDir} (${code}). Let the server's user read and write it.`);
  }
  // Prisma's message runs over many lines, and can quote stored values.
  if (isDatabaseError(error)) {
    return new Error(`The database in ${place} failed (${code || "no code"}). Try again, or restore a backup.`);
  }
  return error as Error;
}
