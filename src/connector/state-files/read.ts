import { closeSync, constants, fstatSync, lstatSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ignoreErrors } from "@/connector/platform/files";
import { LIMITS } from "@/lib/platform/limits";
import { Refusal } from "@/lib/platform/refusal";
import { faultsOf, InvalidState } from "@/lib/state-files/faults";
import { readStateText, type StateDocument, tooLarge } from "@/lib/state-files/text";

const ABSENT = ["ENOENT", "ENOTDIR"];

/** A symlink could make a read or a write reach outside the repository. */
export function requireNoLinks(root: string, path: string) {
  let place = root;
  for (const name of path.split("/")) {
    place = join(place, name);
    if (ignoreErrors(ABSENT, () => lstatSync(place))?.isSymbolicLink()) {
      throw new Refusal("invalid", "The file, or a folder on its path, is a symbolic link.");
    }
  }
}

/** With its byte-order mark, if it has one. Null if there is no such file. */
export function readText(file: string): string | null {
  // Opening a named pipe would otherwise wait for a writer.
  const descriptor = ignoreErrors(ABSENT, () => openSync(file, constants.O_RDONLY | constants.O_NONBLOCK));
  if (descriptor === null) return null;
  try {
    const stats = fstatSync(descriptor);
    if (!stats.isFile()) throw new Refusal("invalid", "This is not a regular file.");
    if (stats.size > LIMITS.stateFile) throw tooLarge();
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
    const text = ignoreErrors(["ERR_ENCODING_INVALID_ENCODED_DATA"], () => decoder.decode(readFileSync(descriptor)));
    if (text === null) throw new Refusal("invalid", "The file is not UTF-8 text.");
    return text;
  } finally {
    closeSync(descriptor);
  }
}

/** Parsed, but not checked against any format. `path` is from `root`, with forward slashes. */
export function readDocument(root: string, path: string): StateDocument | null {
  try {
    requireNoLinks(root, path);
    const text = readText(join(root, path));
    return text === null ? null : readStateText(text);
  } catch (error) {
    const isDenied = (error as NodeJS.ErrnoException).code === "EACCES";
    throw new InvalidState(
      `${path} cannot be read.`,
      isDenied ? [{ pointer: "", message: "Permission is denied." }] : faultsOf(error),
    );
  }
}
