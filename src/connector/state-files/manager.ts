// The one reader and writer of state files in a repository.
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { ignoreErrors } from "@/connector/platform/files";
import { LIMITS } from "@/lib/platform/limits";
import { canSyncFolders } from "@/lib/platform/os";
import { Refusal } from "@/lib/platform/refusal";
import { faultsOf, InvalidState } from "@/lib/state-files/faults";
import { allFaults, type Format, formFaults } from "@/lib/state-files/format";
import { rewriteJson } from "@/lib/state-files/rewrite-json";
import { readStateText, type StateDocument, tooLarge } from "@/lib/state-files/text";
import { type Lock, lock } from "./lock";
import { readDocument, readText, requireNoLinks } from "./read";

interface Loaded<Value> extends StateDocument {
  value: Value;
}

const MAX_TRIES = 5;

function syncFolder(folder: string) {
  if (!canSyncFolders()) return;
  const descriptor = openSync(folder, "r");
  ignoreErrors(["EINVAL"], () => fsyncSync(descriptor));
  closeSync(descriptor);
}

/** False if the lock was lost, or if a program that takes no lock has changed the file since it held `base`. */
function replace(file: string, { draft, descriptor }: Lock, text: string, base: string | null): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats) {
    ignoreErrors(["EPERM", "EINVAL"], () => fchownSync(descriptor, stats.uid, stats.gid));
    fchmodSync(descriptor, stats.mode);
  }
  writeFileSync(descriptor, text);
  fsyncSync(descriptor);
  if (readText(file) !== base || ignoreErrors(["ENOENT"], () => renameSync(draft, file)) === null) return false;
  syncFolder(dirname(file));
  return true;
}

export class StateFile<Value = unknown> {
  /** `path` is from `root`, with forward slashes. */
  constructor(
    readonly root: string,
    readonly path: string,
    readonly format: Format<Value>,
  ) {}

  /** Null if there is no such file. Forbidden content is allowed here, so that an update can remove it. */
  load(): Loaded<Value> | null {
    return this.#loadBy(formFaults);
  }

  /**
   * Like `load`, but refuses forbidden content. Use it for anything that leaves this machine or is reported as valid.
   */
  loadClean(): Loaded<Value> | null {
    return this.#loadBy(allFaults);
  }

  /** The text that `value` would be saved as, in the style of `base`. It is read back and checked. */
  async render(value: Value, base: StateDocument | null): Promise<string> {
    const text = base?.isYaml
      ? (await import("@/lib/state-files/yaml")).rewriteYaml(base.text, base.value, value)
      : rewriteJson(base?.text ?? "", base?.value, value, this.format.style);
    try {
      if (Buffer.byteLength(text) > LIMITS.stateFile) throw tooLarge();
      const faults = allFaults(this.format, readStateText(text), base?.value);
      if (faults.length > 0) throw new InvalidState("", faults);
      return text;
    } catch (error) {
      throw new InvalidState(`${this.path} is left as it was, because the result would not be valid.`, faultsOf(error));
    }
  }

  /** Writes `value` if the file still is `base`, or is still absent. */
  async commit(value: Value, base: StateDocument | null) {
    const text = await this.render(value, base);
    requireNoLinks(this.root, this.path);
    mkdirSync(dirname(this.#file), { recursive: true });
    if (!(await this.#locked(async (held) => replace(this.#file, held, text, base?.text ?? null)))) throw this.#busy();
  }

  /** Loads, changes and commits under the lock. `change` runs again if another program wrote in between. */
  async update(change: (current: Value) => Value | Promise<Value>): Promise<Value> {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const done = await this.#locked(async (held) => {
        const base = this.require();
        const value = await change(base.value);
        const text = await this.render(value, base);
        return (text === base.text || replace(this.#file, held, text, base.text)) && { value };
      });
      if (done) return done.value;
    }
    throw this.#busy();
  }

  require(): Loaded<Value> {
    const loaded = this.load();
    if (!loaded) throw new Refusal("not_found", `There is no ${this.path}.`);
    return loaded;
  }

  get #file() {
    return join(this.root, this.path);
  }

  #busy() {
    return new Refusal("conflict", `Another program has just changed ${this.path}. Try again.`);
  }

  #loadBy(faultsIn: typeof formFaults) {
    const document = readDocument(this.root, this.path);
    const faults = document ? faultsIn(this.format, document) : [];
    if (faults.length > 0) throw new InvalidState(`${this.path} is not valid.`, faults);
    return document as Loaded<Value> | null;
  }

  async #locked<Result>(work: (held: Lock) => Promise<Result>): Promise<Result> {
    requireNoLinks(this.root, this.path);
    const held = await lock(this.#file);
    try {
      return await work(held);
    } finally {
      held.release();
    }
  }
}
