// Writes a file that belongs to the user. It may be read-only, or a link into their dotfiles or the Nix store.
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { ignoreErrors, nearestPresent } from "@/connector/platform/files";

const REFUSED = ["EACCES", "EPERM", "EROFS"];

export class ReadOnlyFile extends Error {
  constructor(readonly path: string) {
    const target = targetOf(path);
    super(`${path} ${target === path ? "is" : `links to ${target}, which is`} read-only, so it was left as it is.`);
  }
}

export const isLink = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;

/** Where a link leads, even if nothing is there yet. */
function targetOf(path: string): string {
  if (!isLink(path)) return path;
  return ignoreErrors(["ENOENT"], () => realpathSync(path)) ?? resolve(realpathSync(dirname(path)), readlinkSync(path));
}

/** Root could write a file that is marked read-only, and anybody could replace it, but its owner wants it unchanged. */
export function isWritable(path: string) {
  const present = nearestPresent(targetOf(path));
  return (
    (statSync(present).mode & 0o222) !== 0 && ignoreErrors(REFUSED, () => accessSync(present, constants.W_OK)) !== null
  );
}

export function requireWritable(path: string) {
  if (!isWritable(path)) throw new ReadOnlyFile(path);
}

function write(path: string, text: string | null) {
  const target = targetOf(path);
  if (text === null) return rmSync(target, { force: true });
  mkdirSync(dirname(target), { recursive: true });
  // A file cannot be replaced if its folder is read-only, or if it is mounted into a container on its own.
  if (ignoreErrors([...REFUSED, "EBUSY"], () => writeFileAtomic.sync(target, text)) === null)
    writeFileSync(target, text);
}

/** Null removes the file. A link stays a link. */
export function writeUserFile(path: string, text: string | null) {
  requireWritable(path);
  if (ignoreErrors(REFUSED, () => write(path, text)) === null) throw new ReadOnlyFile(path);
}

/** Its folder goes too, if that is then empty. */
export function removeUserFile(path: string) {
  if (!existsSync(path)) return;
  writeUserFile(path, null);
  // A folder that is a link, or that cannot be removed, is the user's own.
  if (readdirSync(dirname(path)).length === 0)
    ignoreErrors(["ENOTDIR", "EACCES", "EPERM", "EBUSY"], () => rmdirSync(dirname(path)));
}
