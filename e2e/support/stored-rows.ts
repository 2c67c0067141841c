import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { TestServer } from "./server";

/** Every row of every table, as a backup holds them. */
export async function storedRows(server: TestServer) {
  const file = join(server.dataDir, "look");
  await server.operate("backup", file, "--force");
  return gunzipSync(readFileSync(file)).toString();
}
