// Compiling the server is a third of its start, so the build keeps V8's result beside it. Node does this itself only
// from version 22.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Script } from "node:vm";

const filename = join(import.meta.dirname, "server.cjs");
/** A package can be built on one machine and run on another, and V8 does not refuse all that was made elsewhere. */
const COMPILED = `${filename}.${process.version}-${process.platform}-${process.arch}.compiled`;

function load() {
  const cachedData = existsSync(COMPILED) ? readFileSync(COMPILED) : undefined;
  const script = new Script(`(module, require, __filename) => {${readFileSync(filename, "utf8")}\n}`, {
    filename,
    cachedData,
  });
  const module = { exports: {} as typeof import("@/server/app/start") };
  script.runInThisContext()(module, createRequire(filename), filename);
  return { script, server: module.exports };
}

export const loadServer = () => load().server;

/** V8 compiles a function when it first runs, so this runs the modules before it saves them. */
export async function compileServer() {
  const { script, server } = load();
  await server.loadServe();
  writeFileSync(COMPILED, script.createCachedData());
}
