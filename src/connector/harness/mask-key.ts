import { randomBytes, randomUUID } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ignoreErrors } from "@/connector/platform/files";

/** The key under which this checkout's secrets are masked. It never leaves its state folder. */
export function maskKeyIn(stateFolder: string): string {
  const file = join(stateFolder, "mask.key");
  if (!existsSync(file)) {
    // A hook and the connector can race here. A hard link lets the first one win, and never exposes an empty key.
    const draft = `${file}.${randomUUID()}`;
    writeFileSync(draft, randomBytes(32).toString("hex"), { mode: 0o600, flush: true });
    ignoreErrors(["EEXIST"], () => linkSync(draft, file));
    rmSync(draft);
  }
  return readFileSync(file, "utf8");
}
