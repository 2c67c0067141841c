import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { RELEASE } from "../../src/lib/platform/release";
import { scratchFolder } from "./server";

/** A copy of the built package under another number, perhaps with one more migration. */
export function otherRelease(release: string, migration?: string) {
  const folder = scratchFolder();
  for (const path of ["package.json", "bin", "dist", "prisma/migrations"])
    cpSync(path, join(folder, path), { recursive: true });
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  for (const name of readdirSync(join(folder, "dist"))) {
    const file = join(folder, "dist", name);
    const code = readFileSync(file, "utf8");
    if (code.includes(`version="${RELEASE}"`))
      writeFileSync(file, code.replace(`version="${RELEASE}"`, `version="${release}"`));
  }
  if (migration) writeFileSync(join(folder, "prisma/migrations/9999999999999_later.sql"), migration);
  return { bin: join(folder, "bin/countersign.js"), remove: () => rmSync(folder, { recursive: true }) };
}
