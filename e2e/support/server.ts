import { type ChildProcess, execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, rmSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import pg from "pg";
import { freePort } from "../../scripts/free-port.mjs";
import { homeVariables } from "./home";

export { freePort };

export const BIN = resolve("bin/countersign.js");
export const OWNER = { email: "owner@example.com", password: "owner-password" };

/** With this set, every test server gets a database of its own on that Postgres. */
const postgresUrl = () => process.env.TEST_DATABASE_URL;

export const scratchFolder = () => mkdtempSync(join(tmpdir(), "countersign-test-"));

const RAM_DISK = "/dev/shm";
/** A container's is often only 64 MB. */
const MIN_RAM_DISK_BYTES = 2e9;

/** An embedded database is 1,200 files to copy and remove, and syncs at every write. */
function scratchDataFolder() {
  const stats = existsSync(RAM_DISK) && statfsSync(RAM_DISK);
  const hasRoom = stats && stats.bavail * stats.bsize > MIN_RAM_DISK_BYTES;
  return hasRoom ? mkdtempSync(join(RAM_DISK, "countersign-test-")) : scratchFolder();
}

async function onPostgres(statement) {
  const client = new pg.Client(postgresUrl());
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

export async function newDatabase(dataDir?: string) {
  if (!postgresUrl()) {
    // Creating an embedded database takes seconds, so a run copies one that its set-up made.
    if (process.env.TEST_EMPTY_DATABASE)
      cpSync(process.env.TEST_EMPTY_DATABASE, join(dataDir, "database"), { recursive: true });
    return { env: {}, drop: async () => {} };
  }
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await onPostgres(`CREATE DATABASE ${name}`);
  const url = new URL(postgresUrl());
  url.pathname = name;
  return { env: { DATABASE_URL: url.href }, drop: () => onPostgres(`DROP DATABASE ${name} WITH (FORCE)`) };
}

/** Runs the built CLI to its end, with nothing of this machine's environment but PATH. */
export function runCli(args, { env = {}, cwd = undefined, input = "", bin = BIN } = {}) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((done) => {
    const home = "HOME" in env && homeVariables(`${env.HOME}`);
    const options = { cwd, env: { PATH: process.env.PATH, ...home, ...env }, maxBuffer: 64e6 };
    const child = execFile(process.execPath, [bin, ...args], options, (_error, stdout, stderr) =>
      done({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin.on("error", () => {}).end(input);
  });
}

/** Starts the built server on a free port and an empty database. With `admin: false` it prints the first-run link. */
export async function startServer({ admin = true, args = [], env = {}, dataDir = scratchDataFolder() } = {}) {
  const database = "DATABASE_URL" in env ? { env: {}, drop() {} } : await newDatabase(dataDir);
  const owner = admin ? { COUNTERSIGN_ADMIN_EMAIL: OWNER.email, COUNTERSIGN_ADMIN_PASSWORD: OWNER.password } : {};
  // No test may reach the real GitHub.
  const noGitHub = { COUNTERSIGN_GITHUB_API_URL: "http://github.invalid" };
  const settings = { PATH: process.env.PATH, ...noGitHub, ...database.env, ...owner, ...env };
  const port = await freePort();
  let child: ChildProcess;

  const server = {
    url: `http://localhost:${port}`,
    dataDir,
    /** The server's environment, for its own commands and for a second server. */
    env: settings,
    setupLink: undefined as string | undefined,
    /** Standard output and standard error, of every start. */
    output: "",
    /** Set once a test has changed its clock or its tables. No other test file is given it after that. */
    isAltered: false,
    pid: () => child.pid,
    isRunning: () => child.exitCode === null && child.signalCode === null,

    /** Starts it again after `kill`, on the same port and data. */
    async start() {
      child = spawn(process.execPath, [BIN, "serve", "--port", `${port}`, "--data-dir", dataDir, ...args], {
        env: settings,
      });
      child.stderr.on("data", (text) => {
        server.output += text;
      });
      const exited = once(child, "close").then(() => null);
      const printed = await Promise.race([once(child.stdout, "data"), exited]);
      if (!printed) throw new Error(`The server did not start: ${server.output}`);
      server.output += printed;
      server.setupLink = `${printed}`.match(/http\S+\/join#\S+/)?.[0];
    },

    async kill(signal: NodeJS.Signals = "SIGKILL") {
      if (!server.isRunning()) return;
      child.kill(signal);
      await once(child, "exit");
    },

    /** Runs `verify`, `reset-password` and the like with this server's settings. */
    operate: (...command: string[]) =>
      runCli([...command, "--data-dir", dataDir], { env: { ...settings, COUNTERSIGN_PORT: `${port}` } }),

    async stop() {
      await server.kill();
      await database.drop();
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
  await server.start();
  return server;
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;
