import { useQuery } from "@tanstack/react-query";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { trpc } from "@/components/platform/data/trpc";
import { placeOf } from "@/lib/harness/paths";
import type { HarnessFile } from "@/lib/harness/report";
import { useStudio } from "../studio";
import type { DraftFile } from "./draft";

const scannedAt = (files: HarnessFile[], path: string) =>
  files.find((file) => (file.path === path || file.aliases.includes(path)) && (file.digest || file.obstacle));

/** Whether the file has changed in the worktree since its editing began. */
export const isStale = (files: HarnessFile[], { base, path }: DraftFile) =>
  (scannedAt(files, base?.real ?? path)?.digest ?? null) !== (base?.digest ?? null);

/** The file as the worktree has it now. `base` is null if there is none, and undefined while it loads. */
export function useBase(wanted: string) {
  const { id: projectId } = useCurrentProject();
  const scanned = scannedAt(useStudio().files, wanted);
  const { path: real = "", aliases = [], digest, executable = false } = scanned ?? {};
  const query = useQuery(
    trpc.harness.text.queryOptions(
      { projectId, path: real, digest: digest ?? "" },
      { enabled: Boolean(digest), gcTime: 30_000 },
    ),
  );
  const path = [real, ...aliases].find(placeOf) ?? real;
  const loaded = digest && query.data ? { path, real, digest, executable, text: query.data.source } : undefined;
  return { scanned, base: scanned ? loaded : null, query };
}
