import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import { promisify } from "node:util";
import { z } from "zod";
import { readIfPresent } from "@/connector/platform/files";
import type { Installation } from "@/lib/harness/managed";
import { parseJson } from "@/lib/platform/json";
import { isWithin } from "@/lib/platform/os";
import { locate } from "./locate";
import { Reader } from "./read";

export interface VcmInstaller {
  script: string;
  version: string;
}

const INSTALL_MS = 30_000;
const vcmPackage = z.object({ name: z.literal("vibe-coding-master"), version: z.string().max(64) });

/** The user's own VCM, from the PATH. A copy inside the worktree is the repository's code, which a scan never runs. */
export function findVcmInstaller(worktree: string): VcmInstaller | null {
  for (const folder of (process.env.PATH ?? "").split(delimiter).filter(isAbsolute)) {
    const command = join(folder, "vcm");
    if (!existsSync(command)) continue;
    // On Windows the command is a wrapper, beside the packages.
    for (const root of [join(realpathSync(command), "../.."), join(folder, "node_modules/vibe-coding-master")]) {
      const script = join(root, "scripts/install-vcm-harness.mjs");
      if (!existsSync(script) || isWithin(worktree, realpathSync(script))) continue;
      const version = vcmPackage.safeParse(parseJson(readIfPresent(join(root, "package.json")) ?? "")).data?.version;
      if (version) return { script, version };
    }
  }
  return null;
}

export const runVcmInstaller = ({ script }: VcmInstaller, folder: string) =>
  promisify(execFile)(process.execPath, [script, folder], { cwd: folder, timeout: INSTALL_MS, windowsHide: true });

export async function inScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = realpathSync.native(await mkdtemp(join(tmpdir(), "countersign-vcm-")));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** What the installer writes into an empty folder, or nothing if it fails. */
export const readVcmReference = (installer: VcmInstaller, maskKey: string): Promise<Installation | undefined> =>
  inScratchFolder(async (folder) => {
    await runVcmInstaller(installer, folder);
    const reader = new Reader(folder, maskKey);
    const texts = new Map(locate(folder, []).files.map((file) => [file.path, reader.read(file)?.text ?? ""]));
    return { version: installer.version, texts };
  }).catch(() => undefined);
