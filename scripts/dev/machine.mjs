// A developer's machine in a folder: a home and a git repository. Nothing that runs here sees the real ones.
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import pRetry from "p-retry";
import { filesIn } from "../build/incremental.mjs";

const exec = promisify(execFile);

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export function createMachine(folder, cli) {
  const home = join(folder, "home");
  const repository = join(folder, "storefront");
  for (const path of [home, repository]) mkdirSync(path, { recursive: true });
  const { PATH, SystemRoot } = process.env;
  // The ceiling keeps git from taking this checkout for the repository.
  const env = { PATH, SystemRoot, HOME: home, USERPROFILE: home, GIT_CEILING_DIRECTORIES: folder };
  const run = (program, args, settings) => exec(program, args, { cwd: repository, env: { ...env, ...settings } });
  const countersign = (args, settings) => run(process.execPath, [cli, ...args], settings);

  function write(path, content) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  return {
    repository,
    env,
    countersign,
    writeDraft: (name, content) => write(join(folder, "drafts", name), content),

    async createRepository(files) {
      write(join(home, ".gitconfig"), "[user]\nname = Developer\nemail = developer@example.com\n");
      for (const [path, content] of Object.entries(files)) write(join(repository, path), content);
      await run("git", ["init", "--initial-branch=main"]);
      await run("git", ["add", "."]);
      await run("git", ["commit", "--message", "Add the storefront"]);
    },

    /** Ends the connector that `connect` starts in the background, since that one would outlive `npm run dev`. */
    async connect(args, settings) {
      await countersign(["connect", ...args], settings);
      const pidFile = filesIn(home).find((file) => basename(file) === "connector.pid");
      const pid = Number(readFileSync(pidFile, "utf8"));
      rmSync(pidFile);
      process.kill(pid);
      await pRetry(() => isRunning(pid) && Promise.reject(new Error("The background connector did not stop.")), {
        minTimeout: 20,
      });
    },
  };
}
