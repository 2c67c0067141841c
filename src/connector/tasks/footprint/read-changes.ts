// Reads the lines of what has changed. The hook loads this only when it needs it, so get it through `loadChanges`.
import { isUtf8 } from "node:buffer";
import { git, outputLines } from "@/connector/repositories/git";
import { readBlobs } from "@/connector/repositories/git-objects";
import { ignoredAmong } from "@/connector/repositories/ignored";
import type { Mode, Unseen } from "@/lib/platform/diff/patch";
import { LIMITS } from "@/lib/platform/limits";
import { isCredentialFile } from "@/lib/reviews/validation/rules/sensitive-paths";
import { type Change, pathsOf, withoutLines } from "@/lib/tasks/footprint/change";
import { compareFile, withinLimits } from "@/lib/tasks/footprint/patch-of";
import type { Entry, Source } from "./entries";

export { byName, filesOf } from "@/lib/tasks/footprint/change";

/** Blobs are read about this many bytes at a time, which bounds the memory. */
const BATCH = 32 * 1024 * 1024;
const SUBMODULE: Mode = "160000";

const blobsOf = ({ modes, blobs }: Entry) => blobs.filter((_, side) => modes[side] && modes[side] !== SUBMODULE);

async function sizesOf({ folder, env }: Source, entries: Entry[]) {
  const input = [...new Set(entries.flatMap(blobsOf))].map((blob) => `${blob}\n`).join("");
  const listed = outputLines(await git(folder, ["cat-file", "--batch-check"], { env, input })).map((line) =>
    line.split(" "),
  );
  return new Map(listed.map(([blob = "", , size]) => [blob, Number(size)]));
}

const asInput = (paths: string[]) => paths.map((path) => `${path}\0`).join("");

async function generatedIn({ folder }: Source, entries: Entry[]) {
  const output = await git(folder, ["check-attr", "-z", "--stdin", "linguist-generated"], {
    input: asInput(entries.map(({ path }) => path)),
  });
  return new Set(Array.from(output.matchAll(/([^\0]+)\0linguist-generated\0(?:set|true)\0/g), ([, path]) => path));
}

function compareEntry(entry: Entry, contents: Map<string, Buffer>): Pick<Change, "patch" | "unseen"> {
  const sides = entry.blobs.map((blob, side) => {
    const mode = entry.modes[side];
    return mode && mode !== SUBMODULE ? contents.get(blob) : Buffer.from(mode ? `Subproject commit ${blob}\n` : "");
  });
  const [before, after] = sides;
  if (!before || !after) throw new Error(`Git could not read ${entry.path}.`);
  if ([before, after].some((bytes) => bytes.includes(0) || !isUtf8(bytes))) return { patch: "", unseen: "binary" };
  return compareFile(before.toString(), after.toString());
}

function* inBatches(entries: Entry[], sizeOf: (entry: Entry) => number) {
  let [batch, size] = [[] as Entry[], 0];
  for (const entry of entries) {
    batch.push(entry);
    size += sizeOf(entry);
    if (size < BATCH) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  yield batch;
}

/** With `withheld`, the changes carry only digests, by which they can still match an acceptance. */
export async function readChanges(source: Source, entries: Entry[], withheld?: Unseen): Promise<Change[]> {
  if (entries.length === 0) return [];
  const [sizes, ignored, generated] = await Promise.all([
    sizesOf(source, entries),
    withheld ? null : ignoredAmong(source.folder, entries.flatMap(pathsOf)),
    generatedIn(source, entries),
  ]);
  const sizeOf = (entry: Entry) => Math.max(0, ...blobsOf(entry).map((blob) => sizes.get(blob) ?? 0));
  const isMoved = ({ blobs }: Entry) => blobs[0] === blobs[1];
  const isRead = (entry: Entry) => !isMoved(entry) && sizeOf(entry) <= LIMITS.diff;
  const changes: Change[] = [];
  for (const batch of inBatches(entries, (entry) => (isRead(entry) ? sizeOf(entry) : 0))) {
    const contents = await readBlobs(source.folder, batch.filter(isRead).flatMap(blobsOf), {
      env: source.env,
      limit: LIMITS.diff,
    });
    for (const entry of batch) {
      const lines = isRead(entry)
        ? compareEntry(entry, contents)
        : { patch: "", ...(!isMoved(entry) && { unseen: "oversized" as const }) };
      const change: Change = { ...entry, ...lines, ...(generated.has(entry.path) && { generated: true }) };
      const reason =
        withheld ??
        (pathsOf(entry).some(isCredentialFile)
          ? "credential"
          : pathsOf(entry).some((path) => ignored?.has(path)) && "ignored");
      changes.push(reason ? withoutLines(change, reason) : change);
    }
  }
  return withinLimits(changes);
}
