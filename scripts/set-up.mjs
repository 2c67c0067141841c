// Brings a checkout up to date. It runs before anything is installed, so it uses only Node's own modules.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runAside, runNpm } from "./run.mjs";

const BUILD_INPUTS = [
  "src",
  "prisma",
  "public",
  "harness",
  "scripts",
  "package.json",
  "package-lock.json",
  "next.config.mjs",
];
const INSTALLED = "node_modules/.installed";
const GENERATED = join("src", "server", "platform", "db", "generated");

const filesIn = (path) =>
  statSync(path).isFile() ? [path] : readdirSync(path).flatMap((name) => filesIn(join(path, name)));

function digestOf(paths) {
  const files = paths
    .filter(existsSync)
    .flatMap(filesIn)
    .filter((file) => !file.startsWith(GENERATED));
  return files.reduce((hash, file) => hash.update(file).update(readFileSync(file)), createHash("sha256")).digest("hex");
}

function stamp(file, digest) {
  // The old one may be a hard link that another checkout shares.
  rmSync(file, { force: true });
  writeFileSync(file, digest);
}

function whenChanged(inputs, stampFile, work) {
  const digest = digestOf(inputs);
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === digest) return;
  work();
  stamp(stampFile, digest);
}

/** After npm's own install, so that it is not done again. */
export function noteInstalled() {
  if (existsSync("node_modules/esbuild")) stamp(INSTALLED, digestOf(["package-lock.json"]));
}

export function installAndBuild() {
  whenChanged(["package-lock.json"], INSTALLED, () => {
    console.error("Installing dependencies…");
    // Under `prepare`, npm hands down its own flags.
    const here = ["--global=false", "--dry-run=false", "--prefix", process.cwd()];
    runNpm(["ci", ...here, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]);
  });
  whenChanged(BUILD_INPUTS, "dist/.built", () => {
    console.error("Building…");
    runAside(process.execPath, ["scripts/build.mjs"]);
  });
}
