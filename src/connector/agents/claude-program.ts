// Finds the user's Claude Code or another agent, in a form that starts without a shell.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import { isWithin, type Platform, programFileNames } from "@/lib/platform/os";

export interface Program {
  command: string;
  /** These go before the caller's own arguments. */
  args: string[];
}

/** The file to which a .cmd shim of npm, pnpm or Yarn passes its arguments. `dp0` is the shim's own folder. */
const SHIM_TARGET = /"(%~dp0|%dp0%)?([^"%\r\n]+)"[ \t]+%\*/;
/** Yarn's shim starts another. */
const MAX_SHIMS = 2;

/** A .cmd file needs a shell, which would take some arguments for commands. So start what it would have started. */
function programAt(file: string, shimsLeft = MAX_SHIMS): Program | null {
  if (!existsSync(file)) return null;
  if (/\.[cm]?js$/i.test(file)) return { command: process.execPath, args: [file] };
  if (!/\.cmd$/i.test(file)) return { command: file, args: [] };
  const [, isRelative, written] = SHIM_TARGET.exec(readFileSync(file, "utf8")) ?? [];
  const target = written?.replaceAll("\\", "/");
  if (!target || shimsLeft === 0) return null;
  return programAt(isRelative ? join(dirname(file), target) : resolve(dirname(file), target), shimsLeft - 1);
}

interface Options {
  outside?: string;
  platform?: Platform;
}

/** Looks on the PATH and in the installer's folder. Give a repository as `outside`: a copy there is untrusted code. */
export function findProgram(
  program: string,
  pathVariable = process.env.PATH ?? "",
  { outside, platform }: Options = {},
): Program | null {
  const files = [...pathVariable.split(delimiter), join(homedir(), ".local", "bin")]
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter((folder) => isAbsolute(folder) && !(outside && isWithin(outside, resolve(folder), platform)))
    .flatMap((folder) => programFileNames(program, platform).map((name) => join(folder, name)));
  return files.map((file) => programAt(file)).find(Boolean) ?? null;
}

export const findClaude = (pathVariable?: string, options?: Options) => findProgram("claude", pathVariable, options);
