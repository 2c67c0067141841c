import { existsSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { Mutex, type Semaphore } from "async-mutex";
import { entryAt, nearestPresent } from "@/connector/platform/files";
import { Job } from "@/connector/platform/job";
import { Watcher } from "@/connector/platform/watcher";
import type { Checkout } from "@/connector/repositories/checkout";
import { layoutAt } from "@/connector/repositories/layout";
import { HARNESS_FILES, HARNESS_FOLDERS, isHarnessFolder, placeOf } from "@/lib/harness/paths";
import { isWithin } from "@/lib/platform/os";
import { foldersAbove } from "@/lib/platform/paths/folders";
import { stateOf } from "./path-states";
import { type Scan, Scanner } from "./scanner";
import type { Uploader } from "./upload";

/** Debounce delays: editors and git both write in several steps. */
const QUICK_SCAN_DELAY_MS = 10;
const SCAN_DELAY_MS = 150;
/** The system limits watches. In further folders, a new context file is noticed when git's index next changes. */
const MAX_FOLDERS = 2_000;
/** Git announces no changes. A write to one of these files is only a sign that it should be asked again. */
const OWN_GIT_FILES = /^(?:HEAD|index|logs)$/;
const SHARED_GIT_FILES = /^(?:config|packed-refs|main|master|trunk|tables\.list)$/;

export interface WatcherContext {
  repository: Pick<Checkout, "root" | "commonDir">;
  maskKey: string;
  /** Shared by the worktrees, since a moved branch makes them all scan at once. */
  scans: Semaphore;
  isOnline(): boolean;
  /** The worktree may have gone, or be on another branch. */
  layoutChanged(): void;
  log(message: string): void;
}

/** Watches one worktree, and keeps the server's copy of its harness current. */
export class WorktreeWatcher {
  readonly #scanner: Scanner;
  readonly #files = new Watcher((path, isRenamed) => this.#onFileEvent(path, isRenamed));
  readonly #git = new Watcher((path) => this.#onGitEvent(path));
  readonly #records = new Watcher((path) => this.#onRecordEvent(path));
  readonly #quickScan: Job;
  readonly #scan: Job;
  readonly #mutex = new Mutex();
  #last?: Scan;
  #gitDir?: string;
  #isStopped = false;

  constructor(
    private readonly worktree: string,
    private readonly uploader: Uploader,
    private readonly context: WatcherContext,
  ) {
    const scanner = new Scanner(worktree, context.repository, context.maskKey);
    this.#scanner = scanner;
    this.#quickScan = new Job(
      async () => this.#send(this.#isActive ? scanner.quickScan() : null),
      QUICK_SCAN_DELAY_MS,
      context.log,
    );
    this.#scan = new Job(() => context.scans.runExclusive(() => this.#scanFully()), SCAN_DELAY_MS, context.log);
  }

  async resync() {
    await this.#mutex.runExclusive(async () => this.uploader.reset());
    await this.#scan.now();
  }

  scanSoon() {
    this.#scan.soon();
  }

  stop() {
    this.#isStopped = true;
    for (const watcher of [this.#files, this.#git, this.#records]) watcher.setFolders([]);
  }

  get #isActive() {
    return !this.#isStopped && this.context.isOnline();
  }

  async #send(scan: Scan | null) {
    if (!scan || !this.#isActive) return;
    this.#last = scan;
    await this.#mutex.runExclusive(() => this.uploader.send(this.#last ?? scan));
  }

  async #scanFully() {
    if (!this.#isActive) return;
    const scan = await this.#scanner.scan().catch(async (error: Error) => {
      this.context.layoutChanged();
      if (existsSync(this.worktree)) await this.#mutex.runExclusive(() => this.uploader.sendFailure(error));
      throw error;
    });
    this.#gitDir = (await layoutAt(this.worktree))?.gitDir;
    if (!this.#isStopped && this.#watch(scan)) this.#scan.soon();
    await this.#send(scan);
  }

  #watch({ harness, folders, records }: Scan): boolean {
    const { worktree } = this;
    const { commonDir } = this.context.repository;
    const own = ["", "logs", "reftable"].map((folder) => join(this.#gitDir ?? commonDir, folder));
    const held = [...harness.files.map(({ path }) => path), ...HARNESS_FOLDERS, ...HARNESS_FILES];
    const shallowFirst = folders.toSorted((a, b) => a.split("/").length - b.split("/").length).slice(0, MAX_FOLDERS);
    const inTree = new Set([
      "",
      ...held.flatMap(foldersAbove),
      ...folders.filter((folder) => placeOf(`${folder}/_`)),
      ...shallowFirst,
    ]);
    const refs = ["", "refs/heads", "refs/remotes/origin", "reftable"].map((folder) => join(commonDir, folder));
    return [
      this.#files.setFolders([...inTree].map((folder) => join(worktree, folder))),
      this.#git.setFolders([...own, ...refs]),
      this.#records.setFolders(records.map((record) => nearestPresent(dirname(record)))),
    ].includes(true);
  }

  #onFileEvent(fullPath: string, isRenamed: boolean) {
    const { worktree } = this;
    const path = relative(worktree, fullPath).replaceAll(sep, "/");
    const { byPath, facts } = this.#last?.harness ?? {};
    const named = facts?.paths?.get(path);
    if (
      placeOf(path) ||
      isHarnessFolder(path) ||
      byPath?.has(path) ||
      (named && named !== stateOf(worktree, path, this.#last?.modes ?? null))
    ) {
      this.#quickScan.soon();
      this.#scan.soon();
    } else if (isRenamed && (!path || entryAt(worktree, path)?.isDirectory() || this.#last?.folders.includes(path))) {
      this.#scan.soon();
    }
  }

  #onGitEvent(path: string) {
    const { commonDir } = this.context.repository;
    const isOfAnother = dirname(path) === commonDir && this.#gitDir !== commonDir;
    if (!SHARED_GIT_FILES.test(basename(path)) && (isOfAnother || !OWN_GIT_FILES.test(basename(path)))) return;
    this.#scan.soon();
    this.context.layoutChanged();
  }

  #onRecordEvent(path: string) {
    if (this.#last?.records.some((record) => isWithin(path, record))) this.#scan.soon();
  }
}
