import { escapeRegExp } from "es-toolkit";
import type { Context } from "@/server/platform/context";
import { openScan } from "./readable";

const MAX_FILES = 50;
const MAX_LINES = 5;
const [BEFORE, AFTER] = [50, 160];

function linesWith(text: string, query: string) {
  const pattern = new RegExp(escapeRegExp(query), "iu");
  const lines = text.split(/\r?\n/).flatMap((words, index) => {
    const found = pattern.exec(words);
    if (!found) return [];
    const [start, end] = [found.index, found.index + found[0].length];
    const before = (start > BEFORE ? "…" : "") + words.slice(Math.max(0, start - BEFORE), start).trimStart();
    return {
      line: index + 1,
      before: before.toWellFormed(),
      match: found[0],
      after: words.slice(end, end + AFTER).toWellFormed(),
    };
  });
  return { count: lines.length, lines: lines.slice(0, MAX_LINES) };
}

/** Both cases of each letter, spelt out: whether Postgres can fold a letter depends on its locale. */
const patternOf = (query: string) =>
  [...query]
    .map((sign) => {
      const cases = new Set([sign, sign.toLowerCase(), sign.toUpperCase()].filter((form) => [...form].length === 1));
      return `[${[...cases].map((form) => `\\U${form.codePointAt(0)?.toString(16).padStart(8, "0")}`).join("")}]`;
    })
    .join("");

/** The files of a worktree whose path or masked text holds the words, in any case. */
export async function searchHarness(context: Context, { worktreeId, query }: { worktreeId: string; query: string }) {
  const { projectId, scan } = await openScan(context, worktreeId);
  const readable = scan.files.map(({ path }) => path);
  const pattern = patternOf(query);
  const rows = await context.app.db.$queryRaw<{ path: string; text: string | null }[]>`
    SELECT f.path, t.text FROM "HarnessFile" f
    LEFT JOIN "HarnessText" t ON t."projectId" = ${projectId} AND t.digest = f.digest
    WHERE f."worktreeId" = ${worktreeId} AND f.path = ANY(${readable}) AND (f.path ~ ${pattern} OR t.text ~ ${pattern})
    ORDER BY f.path ~ ${pattern} DESC, f.path LIMIT ${MAX_FILES + 1}`;
  return {
    files: rows.slice(0, MAX_FILES).map(({ path, text }) => ({ path, ...linesWith(text ?? "", query) })),
    hasMore: rows.length > MAX_FILES,
  };
}
