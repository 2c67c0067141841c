import { changeOf } from "@/lib/harness/change-sets/change-set";
import { diffOf } from "@/lib/harness/change-sets/diff";
import { commitTextsOf } from "@/lib/harness/delta";
import type { Context } from "@/server/platform/context";
import { openScan } from "./readable";
import { readTexts } from "./texts";

/** What the latest harness commit did. A file that has no shared text has no rows. */
export async function getLastCommit(context: Context, { worktreeId }: { worktreeId: string }) {
  const { projectId, scan } = await openScan(context, worktreeId);
  const { summary } = scan;
  const texts = await readTexts(context.app.db, projectId, commitTextsOf(summary));
  const changes = (summary?.lastChange ?? []).map(({ path, before, after }) => {
    const sideOf = (digest: string | null, other: string | null) =>
      digest || !other ? { path, real: path, text: texts.get(digest ?? "") ?? "", executable: false } : null;
    return changeOf(sideOf(before, after), sideOf(after, before));
  });
  return diffOf(changes).map((file) =>
    file.action === "mode" ? { ...file, notes: ["Only its mode changed, or its text is not shared"] } : file,
  );
}
