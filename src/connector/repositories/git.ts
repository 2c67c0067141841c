import { execFile, spawnSync } from "node:child_process";
import { resolve } from "node:path";

interface GitOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  timeoutMs?: number;
}

/** Where git runs: in a folder of a worktree, or in a repository as a whole, which may be bare. */
export type Place = string | { commonDir: string };

export class GitError extends Error {
  constructor(
    message: string,
    /** Null when git could not be started, or was stopped. */
    readonly exitCode: number | null,
  ) {
    super(message);
  }
}

/** For a question that git answers at once, unless a disk hangs. */
export const QUICK_MS = 3_000;

/** Git sets these for its hooks. Inherited, they would point every command at that hook's repository or index. */
const OF_ANOTHER_COMMAND =
  /^GIT_(?:DIR|COMMON_DIR|(?:IMPLICIT_)?WORK_TREE|(?:INDEX|GRAFT|SHALLOW)_FILE|\w*OBJECT_DIRECTOR\w+|QUARANTINE_PATH|CONFIG|PREFIX|\w+_PATHSPECS)$/;

function optionsFor(env: GitOptions["env"]) {
  const inherited = { ...process.env };
  for (const name of Object.keys(inherited)) if (OF_ANOTHER_COMMAND.test(name)) delete inherited[name];
  return { env: { ...inherited, ...env }, maxBuffer: Number.POSITIVE_INFINITY, windowsHide: true };
}

const folderOf = (place: Place) => (typeof place === "string" ? place : place.commonDir);

/** With `safe.bareRepository=explicit`, git uses a git folder only if it is named. */
const argsFor = (place: Place) => ["-C", folderOf(place), ...(typeof place === "string" ? [] : ["--git-dir=."])];

/** `code` is git's exit code, or the system's reason for not running it. */
function failureOf([command]: string[], code: unknown, said: string) {
  if (code === "ETIMEDOUT") return new GitError(`git ${command} failed: it timed out.`, null);
  if (code === "ENOENT") return new GitError("git is not installed, or not on the PATH.", null);
  return new GitError(`git ${command} failed: ${said}`, typeof code === "number" ? code : null);
}

export function gitBytes(place: Place, args: string[], { input, env, timeoutMs }: GitOptions = {}): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const child = execFile(
      "git",
      [...argsFor(place), ...args],
      { ...optionsFor(env), encoding: "buffer", timeout: timeoutMs },
      (error, stdout, stderr) => {
        if (!error) resolve(stdout);
        else reject(failureOf(args, error.killed ? "ETIMEDOUT" : error.code, `${stderr}`.trim() || error.message));
      },
    );
    // A git that exits without reading its input reports that through its exit code.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** Runs git without a shell, and returns its standard output as it is. */
export const git = async (place: Place, args: string[], options?: GitOptions) =>
  (await gitBytes(place, args, options)).toString();

/** Blocks the thread, so it is only for quick questions. */
export function gitSync(place: Place, args: string[], { env }: Pick<GitOptions, "env"> = {}): string {
  const { error, status, signal, stdout, stderr } = spawnSync("git", [...argsFor(place), ...args], {
    ...optionsFor(env),
    encoding: "utf8",
    timeout: QUICK_MS,
    killSignal: "SIGKILL",
  });
  if (error) throw failureOf(args, (error as NodeJS.ErrnoException).code, error.message);
  if (status !== 0) throw failureOf(args, status, stderr.trim() || `it ended with ${signal ?? status}.`);
  return stdout;
}

/** For a `catch` after a command that exits with 1 to say "there is none". Any other failure is thrown again. */
export function nullIfNone(error: unknown): null {
  if (error instanceof GitError && error.exitCode === 1) return null;
  throw error;
}

export const outputLines = (output: string) => output.split("\n").filter(Boolean);

/** For the output of `-z`. */
export const outputFields = (output: string) => output.split("\0").filter(Boolean);

/** For output that is one path, which may be relative to where git ran. */
export const outputPath = (place: Place, output: string) => resolve(folderOf(place), output.replace(/\n$/, ""));

/** Where git keeps one of its own files or folders, such as "hooks". */
export const gitPath = async (place: Place, name: string) =>
  outputPath(place, await git(place, ["rev-parse", "--git-path", name]));

export const gitVersion = async (place: Place) => /\d+\.\d+(\.\d+)?/.exec(await git(place, ["--version"]))?.[0] ?? "0";

/** If the remote has no default branch, the first of these that exists is used. */
export const USUAL_DEFAULT_BRANCHES = ["main", "master", "trunk"];
