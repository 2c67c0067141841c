import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Edit } from "@/lib/harness/change-sets/proposal";
import type { Harness } from "@/lib/harness/harness";
import { isPersonal, placeOf } from "@/lib/harness/paths";
import { normalize } from "@/lib/platform/markdown/source";
import { Refusal } from "@/lib/platform/refusal";
import { isExecutable, isScript, modesOutsideGit } from "../file-modes";
import { listFolder } from "../listing";
import { inScratchFolder, runVcmInstaller, type VcmInstaller } from "../vcm-installer";

/**
 * Runs the installer on a copy of the harness, and returns its edits. The copy uses LF, because VCM does not find its
 * own block in a CRLF file. The change set restores the line endings.
 */
export function installVcm(installer: VcmInstaller, worktree: string, { byPath }: Harness): Promise<Edit[]> {
  return inScratchFolder(async (folder) => {
    const before = new Map<string, { content: string; executable: boolean }>();
    for (const [path, { path: real, text, executable }] of byPath) {
      if (text === null || !placeOf(path) || isPersonal(path)) continue;
      const content = normalize(readFileSync(join(worktree, real), "utf8"));
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content, { mode: executable ? 0o700 : 0o600 });
      before.set(path, { content, executable });
    }
    await runVcmInstaller(installer, folder).catch(() => {
      const command = `node ${installer.script} ${worktree} --dry-run`;
      throw new Refusal("conflict", `VCM's installer failed, and nothing was changed. To see why, run: ${command}`);
    });

    const paths = new Set([...before.keys(), ...listFolder(folder).paths].filter(placeOf));
    return [...paths].flatMap((path): Edit[] => {
      const [file, old] = [join(folder, path), before.get(path)];
      if (!existsSync(file)) return old ? [{ path, content: null }] : [];
      const content = readFileSync(file, "utf8");
      const executable = isExecutable(modesOutsideGit(), path, statSync(file)) ?? old?.executable ?? isScript(content);
      return old?.content === content && old.executable === executable ? [] : [{ path, content, executable }];
    });
  });
}
