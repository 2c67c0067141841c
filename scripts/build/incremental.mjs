// Skips a part of the build while the files that it read, and those that it wrote, are as it left them.
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";

const statOf = (path) => statSync(path, { throwIfNoEntry: false });

/** The file itself, or all the files under a folder. */
export const filesIn = (path) =>
  statOf(path)?.isDirectory() ? readdirSync(path).flatMap((name) => filesIn(join(path, name))) : [path];

const digestOf = (file) => (statOf(file)?.isFile() ? hash("sha1", readFileSync(file)) : null);
const digestsOf = (files) => Object.fromEntries(files.map((file) => [file, digestOf(file)]));

const recordFile = (name) => join(".cache", "build", `${name}.json`);

function readRecord(name) {
  try {
    return JSON.parse(readFileSync(recordFile(name), "utf8"));
  } catch {
    return null;
  }
}

/**
 * Runs `build` unless `output` is up to date, and gives the packages that went into it.
 * `inputs` are the files and folders that are known beforehand. `build` may report more, as `imported`.
 */
export async function buildIfChanged({ name, inputs, output, build, log = console.error }) {
  const stateOf = (imported) => ({
    read: digestsOf([...inputs.flatMap(filesIn), ...imported]),
    written: digestsOf(filesIn(output)),
  });
  const last = readRecord(name);
  if (last && isDeepStrictEqual(last.state, stateOf(last.imported))) return last.packages;

  const startedAt = Date.now();
  for (const path of [recordFile(name), output]) rmSync(path, { recursive: true, force: true });
  const before = stateOf([]).read;
  const { imported = [], packages = [] } = (await build(output)) ?? {};
  const state = stateOf(imported);
  log(`Built ${name} in ${((Date.now() - startedAt) / 1000).toFixed(1)} s.`);

  // A file that was saved during the build may have been read before that.
  const wasSaved = (file) => Math.floor(statOf(file)?.ctimeMs) > startedAt;
  if (!isDeepStrictEqual(before, stateOf([]).read) || imported.some(wasSaved)) return packages;
  if (!existsSync(output)) throw new Error(`Building ${name} did not write ${output}.`);
  mkdirSync(dirname(recordFile(name)), { recursive: true });
  writeFileSync(recordFile(name), JSON.stringify({ imported, packages, state }));
  return packages;
}
