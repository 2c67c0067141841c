import { isUtf8 } from "node:buffer";
import { hash } from "node:crypto";
import { closeSync, constants, openSync, readFileSync, type Stats } from "node:fs";
import { join } from "node:path";
import { entryAt } from "@/connector/platform/files";
import type { SourceFile } from "@/lib/harness/file";
import { maskSecrets } from "@/lib/harness/masking";
import { placeOf } from "@/lib/harness/paths";
import type { Obstacle } from "@/lib/harness/report";
import { describeSize, LIMITS } from "@/lib/platform/limits";
import { type FileModes, isExecutable, isScript } from "./file-modes";
import { BAD_NAME, type Located } from "./locate";

const HOLDS_SECRETS =
  /(?:^|\/)(?:\.env(?:rc|\.[^/]*)?|\.npmrc|\.netrc|id_[a-z\d]+|[^/]*\.(?:env|pem|key|p12|pfx)|(?:credentials|secrets?|tokens?)\.(?:json|ya?ml|toml|txt))$/i;
export const holdsSecrets = (path: string) => HOLDS_SECRETS.test(path);

/** A second write within a clock tick of the first can leave the file's times as they were. */
const CLOCK_TICK_MS = 50;

type Content = Pick<SourceFile, "text" | "digest" | "secrets" | "obstacle">;

const absent = (kind: Obstacle["kind"], message: string): Content => ({
  text: null,
  digest: null,
  secrets: [],
  obstacle: { kind, message },
});

/** Why a file's text must stay on this machine, if it must. */
export function withheld(path: string): Content | null {
  if (HOLDS_SECRETS.test(path))
    return absent("withheld", "Files with this name usually contain secrets, so it is not read.");
  if (path.endsWith("CLAUDE.local.md"))
    return absent("withheld", "Personal notes stay on their machine, so only the size is shown.");
  const isHarness = placeOf(path) || /\.(?:md|mdc|mdx|txt)$/i.test(path);
  return isHarness ? null : absent("withheld", "This is not a harness file, so only its size is shown.");
}

export function contentOf(path: string, bytes: Buffer, maskKey: string): Content {
  if (bytes.includes(0)) return absent("binary", "This is not UTF-8 text.");
  const { text, secrets } = maskSecrets(path, bytes.toString("utf8"), maskKey);
  const notUtf8 = { kind: "not-utf8", message: "Some bytes are not UTF-8, so the file is read-only here." } as const;
  return {
    text,
    secrets,
    digest: hash("sha256", text),
    obstacle: isUtf8(bytes) ? null : notUtf8,
  };
}

function readContent(worktree: string, { path, aliases, obstacle }: Located, stats: Stats, maskKey: string): Content {
  if (obstacle) return absent(obstacle.kind, obstacle.message);
  if (!stats.isFile()) return absent("unreadable", "This is not an ordinary file.");
  const harnessPath = [path, ...aliases].find(placeOf) ?? path;
  const kept = withheld(HOLDS_SECRETS.test(path) ? path : harnessPath);
  if (kept) return kept;
  if (stats.size > LIMITS.document)
    return absent("too-large", `This file is over the limit of ${describeSize(LIMITS.document)}.`);
  let bytes: Buffer;
  try {
    // These flags guard against the file having become a link or a pipe since it was checked.
    const file = openSync(join(worktree, path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      bytes = readFileSync(file);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    return absent("unreadable", `This file cannot be read (${(error as NodeJS.ErrnoException).code}).`);
  }
  return contentOf(harnessPath, bytes, maskKey);
}

/** Reads files, and returns the cached object for an unchanged file. */
export class Reader {
  #known = new Map<string, { stamp: string | null; file: SourceFile }>();

  constructor(
    private readonly worktree: string,
    private readonly maskKey: string,
  ) {}

  read(located: Located, modes: FileModes = null): SourceFile | null {
    const { path, aliases, obstacle } = located;
    const stats = entryAt(this.worktree, obstacle === BAD_NAME ? "" : path);
    if (!stats) return null;
    const { ino, size, mode, mtimeMs, ctimeMs } = stats;
    const marked = isExecutable(modes, path, stats);
    const stamp = [ino, size, mode, marked, mtimeMs, ctimeMs, obstacle?.message, ...aliases].join();
    const known = this.#known.get(path);
    if (known?.stamp === stamp) return known.file;
    const isSettled = Math.abs(Date.now() - ctimeMs) > CLOCK_TICK_MS;
    const content = readContent(this.worktree, located, stats, this.maskKey);
    const isFile = stats.isFile() && !obstacle;
    const file = {
      path,
      aliases,
      size: isFile ? size : 0,
      executable: isFile && (marked ?? isScript(content.text)),
      ...content,
    };
    this.#known.set(path, { stamp: isSettled ? stamp : null, file });
    return file;
  }

  keepOnly(files: SourceFile[]) {
    const paths = new Set(files.map(({ path }) => path));
    for (const path of this.#known.keys()) if (!paths.has(path)) this.#known.delete(path);
  }
}
