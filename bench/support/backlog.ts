// The peer: Backlog.md, the fastest comparable live board that installs from a registry.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "../../e2e/support/server";
import { toolPath } from "../../scripts/test-tools.mjs";
import type { Bench } from "./bench";
import { words } from "./inputs";

const STATUSES = ["To Do", "In Progress", "Done"];

export async function startBacklog(bench: Bench, taskCount: number) {
  const cwd = bench.folder();
  const options = { cwd, env: { PATH: process.env.PATH, HOME: bench.folder() } };
  const backlog = (...args: string[]) => execFileSync(toolPath("backlog"), args, { ...options, stdio: "ignore" });
  execFileSync("git", ["init", "-q"], options);
  backlog("init", "Bench", "--defaults", "--integration-mode", "none");
  // Its quickest settings.
  for (const setting of ["remoteOperations", "checkActiveBranches"]) backlog("config", "set", setting, "false");
  for (let number = 1; number <= taskCount; number++) {
    const fields = {
      id: `TASK-${number}`,
      title: `Item ${number} ${words(4)}`,
      status: STATUSES[(number - 1) % 3],
      created_date: "'2027-01-01'",
      ordinal: number,
    };
    const text = Object.entries(fields)
      .map(([name, value]) => `${name}: ${value}\n`)
      .join("");
    writeFileSync(join(cwd, "backlog/tasks", `task-${number} - Item.md`), `---\n${text}---\n`);
  }

  const port = await freePort();
  const child = spawn(toolPath("backlog"), ["browser", "--port", `${port}`, "--no-open"], {
    ...options,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const stop = () => child.kill("SIGKILL");
  bench.afterwards(stop);
  await once(child.stdout, "data");
  const url = `http://127.0.0.1:${port}`;
  const renameFirst = (title: string) =>
    fetch(`${url}/api/tasks/TASK-1`, {
      method: "PUT",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ title }),
    });
  return { url, renameFirst, stop };
}
