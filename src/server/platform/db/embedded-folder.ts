import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "../settings";
import { damaged, UnusableDatabase } from "./faults";

/** The Postgres major version of the pinned PGlite. It cannot open another major version's files. */
const POSTGRES_MAJOR = "19";

export const embeddedFolder = ({ dataDir }: Settings) => join(dataDir, "database");
/** Holds a copy while a backup is made. */
export const copiesFolder = ({ dataDir }: Settings) => join(dataDir, "copies");

export const holdsDatabase = (folder: string) => existsSync(folder) && readdirSync(folder).length > 0;

/** Writes nothing. PGlite would treat a folder without PG_VERSION as empty, and overwrite it with a new database. */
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
