import { stringify } from "safe-stable-stringify";
import type { Client } from "@/connector/repositories/client";
import { type StoredScan, textsNamedBy, withDelta } from "@/lib/harness/delta";
import type { ScanDelta } from "@/lib/harness/scan-upload";
import { memoizeWeak } from "@/lib/platform/memoize";
import { clip } from "@/lib/platform/text/clip";
import type { Scan } from "./scanner";

/** Small enough that storing one does not hold up the server's other work. */
const BATCH_SIZE = 1024 * 1024;
const BATCH_FILES = 200;
/** Below this, sending texts costs less than asking whether the server has them. */
const WORTH_ASKING = 64 * 1024;

const jsonOf = memoizeWeak((value: object) => JSON.stringify(value));
// Also compares with sorted keys, because the server returns them in another order.
const isSame = (a: object | null | undefined, b: object) =>
  Boolean(a && (jsonOf(a) === jsonOf(b) || stringify(a) === stringify(b)));

function* batchesOf(stored: StoredScan, { report, texts }: Scan): Iterable<ScanDelta> {
  const before = new Map(stored.files.map((file) => [file.path, file]));
  const changed = report.files.filter((file) => !isSame(before.get(file.path), file));
  for (const { path } of report.files) before.delete(path);
  let batch: ScanDelta = { files: [], removed: [...before.keys()] };
  let size = 0;
  for (const file of changed) {
    if (size > BATCH_SIZE || batch.files.length === BATCH_FILES) {
      yield batch;
      [batch, size] = [{ files: [], removed: [] }, 0];
    }
    batch.files.push(file);
    size += jsonOf(file).length + (texts.get(file.digest ?? "")?.length ?? 0);
  }
  // The summary goes in the last batch, which marks the scan as complete.
  yield isSame(stored.summary, report.summary) ? batch : { ...batch, summary: report.summary };
}

/** Keeps the server's copy of one worktree's scan in step, by sending only what differs from it. */
export class Uploader {
  #stored: StoredScan | null = null;

  constructor(
    private readonly client: Client,
    private readonly worktreeId: string,
  ) {}

  /** Makes the next send refetch the server's copy, and report even if nothing differs. */
  reset() {
    this.#stored = null;
  }

  async send(scan: Scan) {
    const mustReport = !this.#stored;
    let stored = await this.#take();
    for (const delta of batchesOf(stored, scan)) {
      if (!mustReport && !delta.summary && delta.files.length + delta.removed.length === 0) continue;
      const texts = await this.#textsFor(delta, stored, scan);
      const { revision } = await this.client.harness.store.mutate({
        worktreeId: this.worktreeId,
        from: stored.revision,
        ...delta,
        texts,
      });
      stored = withDelta(stored, revision, delta);
    }
    this.#stored = { revision: stored.revision, ...scan.report };
  }

  async sendFailure({ message }: Error) {
    const { revision: from } = await this.#take();
    await this.client.harness.store.mutate({
      worktreeId: this.worktreeId,
      from,
      files: [],
      removed: [],
      texts: [],
      failure: clip(message, 500),
    });
  }

  /** Clears the cached copy, because the server's state is unknown until a send succeeds. */
  async #take() {
    const stored = this.#stored;
    this.reset();
    return stored ?? this.client.harness.get.query({ worktreeId: this.worktreeId });
  }

  async #textsFor(delta: ScanDelta, stored: StoredScan, { texts }: Scan): Promise<string[]> {
    const known = textsNamedBy(stored);
    const digests = [...textsNamedBy(delta)].filter((digest) => !known.has(digest));
    const textsOf = (wanted: string[]) => wanted.map((digest) => texts.get(digest) ?? "");
    const size = textsOf(digests).reduce((sum, text) => sum + text.length, 0);
    return textsOf(size < WORTH_ASKING ? digests : await this.client.harness.missingTexts.mutate({ digests }));
  }
}
