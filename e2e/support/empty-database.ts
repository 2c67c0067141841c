import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";

import { startServer } from "./server";

/** The global set-up of every suite: has the product make one embedded database, for the test servers to copy. */
export default async function makeEmptyDatabase() {
  if (process.env.TEST_DATABASE_URL) return;
  const migrations = readdirSync("prisma/migrations").map(
    (name) => name + readFileSync(join("prisma/migrations", name)),
  );
  const key = createHash("sha256")
    .update(JSON.stringify([migrations, JSON.parse(readFileSync("package.json", "utf8")).dependencies]))
    .digest("hex");
  const cache = resolve("node_modules/.cache/empty-database");
  if (!existsSync(join(cache, key))) {
    rmSync(cache, { recursive: true, force: true });
    mkdirSync(cache, { recursive: true });
    const server = await startServer({ admin: false, dataDir: join(cache, "new") });
    await server.kill("SIGTERM");
    renameSync(join(server.dataDir, "database"), join(cache, key));
  }
  process.env.TEST_EMPTY_DATABASE = join(cache, key);
}
