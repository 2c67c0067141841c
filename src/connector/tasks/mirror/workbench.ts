import { entryAt } from "@/connector/platform/files";
import type { Client } from "@/connector/repositories/client";
import { workbenchFile } from "@/connector/state-files/workbench/files";
import { faultsOf } from "@/lib/state-files/faults";
import { pathOf, schemaPathOf, WORKBENCH_FILES, type WorkbenchFile } from "@/lib/state-files/workbench/schema";
import { boardToShow, faultsToShow, stateToShow } from "@/lib/state-files/workbench/view";
import { type Reported, stampOf } from "./reported";

const WORKBENCH_PATHS = WORKBENCH_FILES.flatMap((file) => [pathOf(file), schemaPathOf(file)]);

function viewOf<Shown>(worktree: string, file: WorkbenchFile, show: (value: unknown) => Shown) {
  try {
    const loaded = entryAt(worktree, pathOf(file)) && workbenchFile(worktree, file).loadClean();
    return { shown: loaded ? show(loaded.value) : null, faults: [] };
  } catch (error) {
    return { shown: null, faults: faultsToShow(faultsOf(error)) };
  }
}

export async function syncWorkbench(client: Client, reported: Reported, { id, path }: { id: string; path: string }) {
  const stamp = stampOf(path, WORKBENCH_PATHS);
  if (reported.has(id, stamp)) return;
  const files = {
    task_board: viewOf(path, "task_board", boardToShow),
    agent_state: viewOf(path, "agent_state", stateToShow),
  };
  if (Object.values(files).some(({ faults }) => faults.length > 0) && !reported.hasLasted(id)) return;
  await client.workbench.report.mutate({ worktreeId: id, ...files });
  reported.note(id, stamp);
}
