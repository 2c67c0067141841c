import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Runs a program to its end. Rejects, with its `exitCode`, if it fails. */
export async function run(program, args, { env = {}, stdio = "inherit" } = {}) {
  const [code] = await once(spawn(program, args, { stdio, env: { ...process.env, ...env } }), "exit");
  if (code !== 0) throw Object.assign(new Error(`Failed: ${[program, ...args].join(" ")}`), { exitCode: code ?? 1 });
}

/** Ends the script. A failed program has said why, so a stack trace would only bury that. */
export function exitWith(error) {
  console.error(error.exitCode ? error.message : error);
  process.exit(error.exitCode ?? 1);
}

/** Leaves standard output to the caller's own result, such as the name that `npm pack` prints. */
export const runAside = (program, args) => run(program, args, { stdio: ["inherit", 2, 2] });

/** The script behind an installed package's command, which Node can start on any system without a shell. */
export function binOf(name) {
  const { bin } = JSON.parse(readFileSync(join("node_modules", name, "package.json"), "utf8"));
  return join("node_modules", name, typeof bin === "string" ? bin : Object.values(bin)[0]);
}

export const runBin = (name, args, options) => run(process.execPath, [binOf(name), ...args], options);

/** On Windows `npm` is a .cmd file, which needs a shell. So this starts the npm that started this script, or Node's own. */
export function runNpm(args) {
  const besideNode = join(dirname(process.execPath), "node_modules", "npm", "bin", "npm-cli.js");
  const script = process.env.npm_execpath || (existsSync(besideNode) && besideNode);
  return script ? runAside(process.execPath, [script, ...args]) : runAside("npm", args);
}

/** npm passes a signal only to the shell that it started, which would end and leave this process running. */
export function endWithParent() {
  const parent = process.ppid;
  setInterval(() => process.ppid === parent || process.kill(process.pid, "SIGTERM"), 250).unref();
}
