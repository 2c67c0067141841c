// The peer: Backlog.md, the fastest comparable live board that installs from a registry.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort } from "../../e2e/support/server";
import { toolPath } from "../../scripts/test-tools.mjs";
import type { Bench } from "./bench";
import { words } from "./inputs";
import { timeBoardLoads, timeRenames } from "./measure";

const STATUSES = ["To Do", "In Progress", "Done"];

async function startBacklog(bench: Bench, taskCount: number) {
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

const times = new Map<number, { load: number; rename: number }>();

/** Its board's load, and a rename until it is painted. Each size is measured once in a run. */
export async function timeBacklog(bench: Bench, taskCount: number) {
  if (!times.has(taskCount)) {
    const { url, renameFirst, stop } = await startBacklog(bench, taskCount);
    const page = await bench.newPage(url);
    times.set(taskCount, { load: await timeBoardLoads(page, "/"), rename: await timeRenames(page, renameFirst) });
    stop();
  }
  return times.get(taskCount);
}
