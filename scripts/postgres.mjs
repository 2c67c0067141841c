// A throwaway Postgres server, from the system's own installation.
// Usage: postgres.mjs COMMAND... runs the command with TEST_DATABASE_URL naming one.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { freePort } from "./free-port.mjs";

const DEBIAN = "/usr/lib/postgresql";
const program = (name) => (existsSync(DEBIAN) ? join(DEBIAN, readdirSync(DEBIAN).sort().at(-1), "bin", name) : name);

/** Postgres refuses to run as root. */
function owner() {
  const idOf = (flag) => Number(execFileSync("id", [flag, "postgres"]));
  return process.getuid?.() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : {};
}

export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), "countersign-postgres-"));
  const options = { ...owner(), cwd: folder, stdio: ["ignore", "ignore", "inherit"] };
  if (options.uid) chownSync(folder, options.uid, options.gid);
  const port = await freePort();
  const settings = `-p ${port} -k ${folder} -h 127.0.0.1 -N 200`;

  async function control(...command) {
    const [code] = await once(
      spawn(program("pg_ctl"), ["-w", "-D", "data", "-l", "log", "-o", settings, ...command], options),
      "exit",
    );
    if (code !== 0) throw new Error(`pg_ctl ${command.join(" ")} failed.`);
  }

  execFileSync(
    program("initdb"),
    "-D data -U postgres -A trust -E UTF8 --locale=C.UTF-8 --no-sync".split(" "),
    options,
  );
  await control("start");
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    /** As a power cut would, but for the disk's cache: no checkpoint, and recovery on the way up. */
    crashAndRestart: () => control("-m", "immediate", "restart"),
    async stop() {
      await control("-m", "immediate", "stop");
      rmSync(folder, { recursive: true });
    },
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { url, stop } = await startPostgres();
  const [command, ...args] = process.argv.slice(2);
  // The command gets the signal too, and Postgres must still be stopped afterwards.
  process.on("SIGINT", () => {}).on("SIGTERM", () => {});
  process.exitCode =
    spawnSync(command, args, { stdio: "inherit", env: { ...process.env, TEST_DATABASE_URL: url } }).status ?? 1;
  await stop();
}
