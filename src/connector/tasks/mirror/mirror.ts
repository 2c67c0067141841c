// Watches the state files of a checkout's worktrees. It runs in the scanning thread.
import { dirname, join, sep } from "node:path";
import { Job } from "@/connector/platform/job";
import { Watcher } from "@/connector/platform/watcher";
import type { Client } from "@/connector/repositories/client";
import { taskFoldersIn } from "@/connector/state-files/task-files";
import { TASKS_FOLDER } from "@/lib/state-files/devflow/format";
import { GRACE_MS, Reported } from "./reported";
import { TaskMirror } from "./tasks";
import { syncWorkbench } from "./workbench";

const DELAY_MS = 10;
/** The system limits the number of watches. */
const MAX_FOLDERS = 2_000;
const CONCERNS =
  /\/(?:schemas|(?:agent_state|task_board)(?:\.schema)?\.json|\.codex(?:\/tasks(?:\/[^/]+(?:\/state\.yaml)?)?)?)$/;

export class StateMirror {
  readonly #watcher = new Watcher((path) => CONCERNS.test(path.replaceAll(sep, "/")) && this.#job.soon());
  readonly #job: Job;
  readonly #tasks: TaskMirror;
  readonly #checkAgain = () => void setTimeout(() => this.#job.soon(), GRACE_MS);
  readonly #workbenches = new Reported(this.#checkAgain);
  readonly #taskFiles = new Reported(this.#checkAgain);
  #worktrees: { id: string; path: string }[] = [];

  /** `checkoutId` returns null while the server is unreachable. */
  constructor(
    private readonly client: Client,
    private readonly checkoutId: () => string | null,
    log: (message: string) => void,
  ) {
    this.#job = new Job(() => this.#sync(), DELAY_MS, log);
    this.#tasks = new TaskMirror(client, this.#taskFiles);
  }

  setWorktrees(worktrees: { id: string; path: string }[]) {
    this.#worktrees = worktrees;
    for (const reported of [this.#workbenches, this.#taskFiles]) reported.forget();
    this.fetchDecisions();
  }

  fetchDecisions() {
    this.#tasks.askAgain();
    this.#job.soon(0);
  }

  stop() {
    this.#watcher.setFolders([]);
  }

  async #sync() {
    const checkoutId = this.checkoutId();
    const paths = this.#worktrees.map(({ path }) => path);
    if (!checkoutId || paths.length === 0) return;
    const tops = paths.flatMap((path) =>
      ["", "schemas", dirname(TASKS_FOLDER), TASKS_FOLDER].map((folder) => join(path, folder)),
    );
    const ofTasks = paths.flatMap((path) => taskFoldersIn(path).map((name) => join(path, TASKS_FOLDER, name)));
    if (this.#watcher.setFolders([...tops, ...ofTasks.slice(0, MAX_FOLDERS)])) this.#job.soon();
    try {
      await this.#tasks.sync(checkoutId, paths);
    } finally {
      for (const worktree of this.#worktrees) await syncWorkbench(this.client, this.#workbenches, worktree);
    }
  }
}
