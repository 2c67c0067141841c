import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "../settings";
import { damaged, UnusableDatabase } from "./faults";

/** That of the pinned PGlite. Postgres opens no other major version's files. */
const POSTGRES_MAJOR = "19";

export const embeddedFolder = ({ dataDir }: Settings) => join(dataDir, "database");
/** Holds a copy while a backup is made. */
export const copiesFolder = ({ dataDir }: Settings) => join(dataDir, "copies");

export const holdsDatabase = (folder: string) => existsSync(folder) && readdirSync(folder).length > 0;

/** Only reads. PGlite itself takes a folder without PG_VERSION for an empty one, and writes a new database over it. */
export function requireOpenable(folder: string) {
  if (!holdsDatabase(folder)) return;
  for (const file of ["PG_VERSION", "global/pg_control"]) {
    if (!existsSync(join(folder, file))) throw damaged(folder, `${file} is missing`);
  }
  const major = readFileSync(join(folder, "PG_VERSION"), "utf8").trim();
  if (!/^\d+(\.\d+)?$/.test(major)) throw damaged(folder, "PG_VERSION names no version");
  if (major !== POSTGRES_MAJOR) {
    throw new UnusableDatabase(
      `The database in ${folder} is from Postgres ${major}, and this Countersign has Postgres ${POSTGRES_MAJOR}. ` +
        'Back it up with the release that wrote it, then run "countersign restore FILE --force" with this one.',
    );
  }
}
