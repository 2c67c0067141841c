// Brings a checkout up to date. It runs before anything is installed, so it uses only Node's own modules.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run, runNpm } from "./run.mjs";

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
const GENERATED = join("src", "server", "db", "generated");

const filesIn = (path) =>
  statSync(path).isFile() ? [path] : readdirSync(path).flatMap((name) => filesIn(join(path, name)));

function digestOf(paths) {
  const files = paths
    .filter(existsSync)
    .flatMap(filesIn)
    .filter((file) => !file.startsWith(GENERATED));
  return files.reduce((hash, file) => hash.update(file).update(readFileSync(file)), createHash("sha256")).digest("hex");
}

function whenChanged(inputs, stampFile, work) {
  const digest = digestOf(inputs);
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === digest) return;
  work();
  writeFileSync(stampFile, digest);
}

export function installAndBuild() {
  whenChanged(["package-lock.json"], "node_modules/.installed", () => {
    console.error("Installing dependencies…");
    runNpm(["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]);
  });
  whenChanged(BUILD_INPUTS, "dist/.built", () => {
    console.error("Building…");
    run(process.execPath, ["scripts/build.mjs"]);
  });
}
