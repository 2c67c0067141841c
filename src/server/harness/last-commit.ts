import { structuredPatch } from "diff";
import { commitTextsOf } from "@/lib/harness/delta";
import { normalize } from "@/lib/markdown/source";
import type { Context } from "../app";
import { findWorktree } from "../checkout/find";
import { getScan } from "./get";
import { readTexts } from "./texts";

/** A diff's cost grows with the square of its changed lines. */
const MOST_CHANGED_LINES = 2_000;

function hunksOf(before: string, after: string) {
  const lines = (before || after).replace(/\n$/, "").split("\n");
  if (!before !== !after) {
    const isShown = lines.length <= MOST_CHANGED_LINES;
    return isShown ? [{ oldStart: 1, newStart: 1, lines: lines.map((line) => (before ? "-" : "+") + line) }] : null;
  }
  const patch = structuredPatch("", "", before, after, "", "", {
    context: 3,
    maxEditLength: MOST_CHANGED_LINES,
    timeout: 50,
  });
  return patch?.hunks.map(({ oldStart, newStart, lines }) => ({ oldStart, newStart, lines })) ?? null;
}

/** What the latest harness commit did. A file has no `hunks` if it has no text, or too many changes to show. */
export async function getLastCommit(context: Context, { worktreeId }: { worktreeId: string }) {
  const { projectId } = await findWorktree(context, "read", worktreeId);
  const { summary } = await getScan(context, { worktreeId });
  const texts = await readTexts(context.app.db, projectId, commitTextsOf(summary));
  const textOf = (digest: string | null) => normalize(texts.get(digest ?? "") ?? "");
  return (summary?.lastChange ?? []).map(({ path, before, after }) => ({
    path,
    change: before && !after ? ("deleted" as const) : after && !before ? ("added" as const) : ("changed" as const),
    hunks: before || after ? hunksOf(textOf(before), textOf(after)) : null,
  }));
}
