// For a client that leaves a plan or a last message out of its events, and has it only in its transcript.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { ignoreErrors } from "@/connector/platform/files";
import { parseJson } from "@/lib/platform/json";

/** The longest plan fits, with the copies that follow it. */
const TAIL_BYTES = 16 * 1024 * 1024;

function tailOf(path: string) {
  const file = openSync(path, "r");
  try {
    const { size } = fstatSync(file);
    const tail = Buffer.allocUnsafe(Math.min(size, TAIL_BYTES));
    return tail.subarray(0, readSync(file, tail, 0, tail.length, size - tail.length));
  } finally {
    closeSync(file);
  }
}

/** The entries of a file of JSON lines, the latest first. */
export function* latestEntries<Entry>(path?: string | null): Generator<Entry> {
  const tail = path ? ignoreErrors(["ENOENT"], () => tailOf(path)) : null;
  for (let end = tail?.length ?? 0; tail && end > 0; ) {
    const start = tail.lastIndexOf("\n", end - 1) + 1;
    const entry = parseJson(tail.toString("utf8", start, end));
    if (entry) yield entry as Entry;
    end = start - 1;
  }
}
