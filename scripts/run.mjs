import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

/** Runs a program to its end, and exits with its code if it fails. */
export function run(program, args, env = {}, stdio = "inherit") {
  const { status, error } = spawnSync(program, args, { stdio, env: { ...process.env, ...env } });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** Leaves standard output to the caller's own result, such as the name that `npm pack` prints. */
export const runAside = (program, args) => run(program, args, {}, ["inherit", 2, 2]);

/** The script behind an installed package's command, which Node can start on any system without a shell. */
export function binOf(name) {
  const { bin } = JSON.parse(readFileSync(join("node_modules", name, "package.json"), "utf8"));
  return join("node_modules", name, typeof bin === "string" ? bin : Object.values(bin)[0]);
}

export const runBin = (name, args, env) => run(process.execPath, [binOf(name), ...args], env);

/** Uses the npm that started this script, which needs no shell on Windows. */
export const runNpm = (args) =>
  process.env.npm_execpath ? runAside(process.execPath, [process.env.npm_execpath, ...args]) : runAside("npm", args);
