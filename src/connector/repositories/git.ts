import { execFile } from "node:child_process";

interface GitOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  timeoutMs?: number;
}

export class GitError extends Error {
  constructor(
    message: string,
    /** Null when git could not be started. */
    readonly exitCode: number | null,
  ) {
    super(message);
  }
}

/** Runs git in `folder`, without a shell, and returns its standard output as it is. */
export const git = async (folder: string, args: string[], options?: GitOptions) =>
  (await gitBytes(folder, args, options)).toString();

export const outputLines = (output: string) => output.split("\n").filter(Boolean);

/** For the output of `-z`. */
export const outputFields = (output: string) => output.split("\0").filter(Boolean);

/** If the remote has no default branch, the first of these that exists is used. */
export const USUAL_DEFAULT_BRANCHES = ["main", "master", "trunk"];

export function gitBytes(folder: string, args: string[], { input, env, timeoutMs }: GitOptions = {}): Promise<Buffer> {
  const options = { env: { ...process.env, ...env }, maxBuffer: Number.POSITIVE_INFINITY, windowsHide: true };
  return new Promise((resolve, reject) => {
    const child = execFile(
      "git",
      ["-C", folder, ...args],
      { ...options, encoding: "buffer", timeout: timeoutMs },
      (error, stdout, stderr) => {
        if (!error) resolve(stdout);
        else if (error.killed) reject(new GitError(`git ${args[0]} failed: it timed out.`, null));
        else if (error.code === "ENOENT") reject(new GitError("git is not installed, or not on the PATH.", null));
        else reject(new GitError(`git ${args[0]} failed: ${`${stderr}`.trim() || error.message}`, Number(error.code)));
      },
    );
    // A git that exits without reading its input reports that through its exit code.
    child.stdin?.on("error", () => {}).end(input);
  });
}
