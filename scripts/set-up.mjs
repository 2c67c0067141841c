// Brings a checkout up to date. It runs before anything is installed, so it uses only Node's own modules.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { exitWith, runAside, runNpm } from "./run.mjs";

const LOCKFILE = "package-lock.json";
const INSTALLED = "node_modules/.installed";

const lockfileDigest = () => createHash("sha256").update(LOCKFILE).update(readFileSync(LOCKFILE)).digest("hex");

/** Also called after npm's own install, so that it is not done again. */
export function noteInstalled() {
  if (!existsSync("node_modules/esbuild")) return;
  // The old one may be a hard link that another checkout shares.
  rmSync(INSTALLED, { force: true });
  writeFileSync(INSTALLED, lockfileDigest());
}

export async function install() {
  if (existsSync(INSTALLED) && readFileSync(INSTALLED, "utf8") === lockfileDigest()) return;
  console.error("Installing dependencies…");
  // Under `prepare`, npm hands down its own flags.
  const here = ["--global=false", "--dry-run=false", "--prefix", process.cwd()];
  const quick = ["--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"];
  await runNpm(["ci", ...here, ...quick, "--include=dev", "--loglevel=error"]).catch(exitWith);
  noteInstalled();
}

export async function installAndBuild() {
  await install();
  await runAside(process.execPath, ["scripts/build.mjs"]).catch(exitWith);
}
