import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readStored } from "@/connector/platform/files";
import { createClient } from "@/connector/repositories/client";
import { requireConfig } from "@/connector/repositories/config";
import type { ToolContext } from "@/server/app/api/router-type";
import { engineerPaths, type Original } from "./folders";

/** A proposal starts from the copy that the model read, so a change on disk since then is merged and not overwritten. */
export function engineerToolContext(stateFolder: string, signal: AbortSignal): ToolContext {
  const { copy, original } = engineerPaths(stateFolder);
  const { worktreeId, root, target, hasSource, files: copied } = readStored<Original>(original) as Original;
  return {
    signal,
    api: createClient(requireConfig(stateFolder).connection),
    source: { target },
    engineer: { worktreeId, isBootstrap: hasSource },
    async readBases(files) {
      const named = new Set(files.flatMap(({ path, from = path }) => [path, from]));
      const bases = copied
        .filter(({ path }) => named.has(path))
        .map(({ path, real, executable }) => ({
          path,
          real,
          file: { text: readFileSync(join(copy, path), "utf8"), executable },
        }));
      return { files, bases, root };
    },
  };
}
