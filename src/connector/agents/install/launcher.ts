// Agents' settings name a launcher in the configuration folder, never Node or the package. Those move with upgrades.
import { cpSync, existsSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { readIfPresent, readStored, writeStored } from "@/connector/platform/files";
import { configFolder } from "@/connector/repositories/connection";
import { CLIENT_FILES } from "@/lib/platform/client-package";
import { hasPosixShell, isWithin } from "@/lib/platform/os";
import { RELEASE } from "@/lib/platform/release";
import { shellQuote } from "@/lib/platform/text/shell-quote";

/** What the launcher runs. */
interface Installation {
  node: string;
  dist: string;
  /** Where to look for git and Node, as a hook may be started with no PATH. */
  path: string;
}

/** The folder of the running program. */
export const DIST = import.meta.dirname;

export const launcherFile = () => join(configFolder(), "launch.sh");
const installationFile = () => join(configFolder(), "installation.json");
const copyFolder = () => join(configFolder(), "client");

export const readInstallation = () => readStored<Installation>(installationFile());

/** A running session keeps its hooks after the last `disconnect`, so a missing launcher must not fail. */
export const launchThrough = (launcher: string) => ["-c", `[ ! -f "${launcher}" ] || . "${launcher}"`];

/** How to start one of the programs in `dist`. */
export function commandFor(program: string, ...args: string[]) {
  if (hasPosixShell()) return { command: "/bin/sh", args: [...launchThrough("$0"), launcherFile(), program, ...args] };
  const { node = process.execPath, dist = DIST } = readInstallation() ?? {};
  return { command: node, args: [join(dist, program), ...args] };
}

function launcherFor({ node, dist, path }: Installation) {
  // Other versions of Node differ from this one in that one part of their path.
  const [, versions = "", within = ""] = /^(.+)\/v?\d+\.\d+[^/]*\/(.+)$/.exec(node) ?? [];
  const variables = { config: configFolder(), node, dist, path, versions, within };
  const lines = Object.entries(variables).map(([name, value]) => `${name}=${shellQuote(value)}\n`);
  return lines.join("") + readFileSync(join(DIST, "..", "bin", "launch.sh"), "utf8");
}

/** With nvm, global packages are in Node's own folder and go with it. A clone needs no copy. */
function keepCopy({ node, dist }: Installation) {
  const source = dirname(dist);
  const mayVanish = source.split(sep).includes("node_modules") || isWithin(dirname(dirname(node)), source);
  if (!mayVanish) return rmSync(copyFolder(), { recursive: true, force: true });
  const stamp = `${RELEASE} ${source} ${statSync(join(dist, "main.js")).ctimeMs}`;
  if (readIfPresent(join(copyFolder(), "source")) === stamp) return;
  const staging = `${copyFolder()}-${process.pid}`;
  for (const path of CLIENT_FILES) cpSync(join(source, path), join(staging, path), { recursive: true });
  writeFileAtomic.sync(join(staging, "source"), stamp);
  rmSync(copyFolder(), { recursive: true, force: true });
  renameSync(staging, copyFolder());
}

function save(installation: Installation) {
  writeStored(installationFile(), installation);
  if (!hasPosixShell()) return;
  const launcher = launcherFor(installation);
  if (readIfPresent(launcherFile()) !== launcher) writeFileAtomic.sync(launcherFile(), launcher, { mode: 0o600 });
  if (installation.dist === DIST && !isWithin(copyFolder(), DIST)) keepCopy(installation);
}

/** Makes the running program the one that hooks start. Returns whether they started another until now. */
export function installLauncher(): boolean {
  const earlier = readInstallation();
  save({ node: process.execPath, dist: DIST, path: process.env.PATH ?? "" });
  return earlier !== null && earlier.dist !== DIST;
}

/** Follows an upgrade of Node or of the package. */
export function repairLauncher() {
  const earlier = readInstallation();
  if (!earlier) return void installLauncher();
  save({ ...earlier, node: existsSync(earlier.node) ? earlier.node : process.execPath });
}

export function removeLauncher() {
  for (const path of [launcherFile(), installationFile(), copyFolder()]) rmSync(path, { recursive: true, force: true });
}
