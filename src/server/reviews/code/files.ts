// Asks a plan's own checkout about the paths that the plan names. Nothing of a file is kept here.

import { promisify } from "node:util";
import { inflate } from "node:zlib";
import { chunk, range } from "es-toolkit";
import { createPainter } from "@/lib/platform/diff/paint";
import type { Painted } from "@/lib/platform/diff/painted";
import { pathsMentionedIn } from "@/lib/platform/paths/mentions";
import { Refusal } from "@/lib/platform/refusal";
import type { Target } from "@/lib/repositories/target";
import { NO_COMMIT } from "@/lib/reviews/code/address";
import { MAX_FILE_BYTES, MAX_FILE_LINES } from "@/lib/reviews/code/limits";
import { type Found, PATHS_AT_ONCE, PLAN_OPERATIONS } from "@/lib/reviews/code/operations";
import type { Context } from "@/server/platform/context";
import { loadContent } from "@/server/platform/events/contents";
import { mapPaced } from "@/server/platform/pace";
import { operateOn } from "@/server/repositories/checkouts/operate";
import { type ReviewRow, readReview, versionOf } from "../find";
import { openVersion } from "../versions";

type Chosen = { id: string; number: number };

/** Paths after these still open, but are not marked. */
const MAX_MARKED = 1_000;

async function sourceOf({ app: { db } }: Context, { projectId, snapshot }: ReviewRow, number: number) {
  const { base, erased, targetRef, authorIds } = versionOf(snapshot, number);
  if (erased) throw new Refusal("not_found", "This version has been erased.");
  if (!base || !targetRef) throw new Refusal("not_found", NO_COMMIT);
  const { machine, worktree, repositoryId } = await loadContent<Target>(db, projectId, targetRef);
  const checkouts = await db.checkout.findMany({
    // The first author is the member whose agent submitted it.
    where: { projectId, userId: authorIds[0] ?? "", machine },
    select: {
      id: true,
      path: true,
      repositoryId: true,
      worktrees: { where: { path: worktree }, select: { id: true } },
    },
    orderBy: { seenAt: "desc" },
  });
  const checkout =
    checkouts.find(({ path, worktrees }) => path === worktree || worktrees.length > 0) ??
    // Its worktree may have been removed.
    checkouts.find((each) => each.repositoryId === repositoryId);
  if (!checkout)
    throw new Refusal(
      "not_found",
      "The plan's checkout is not connected. Its owner can run `countersign connect` there.",
    );
  return { ...base, checkoutId: checkout.id, worktree };
}

/** A checkout that cannot answer is an ordinary state of the page, which shows the reason. */
const asUnavailable = (error: unknown) => {
  if (error instanceof Refusal) return { state: "unavailable" as const, reason: error.message };
  throw error;
};

async function lookUp(context: Context, row: ReviewRow, number: number) {
  const { checkoutId, record, worktree } = await sourceOf(context, row, number);
  const { markdown } = await openVersion(context.app, row, number);
  const written = [...pathsMentionedIn(markdown, worktree).keys()].slice(0, MAX_MARKED);
  const answers = await Promise.all(
    chunk(written, PATHS_AT_ONCE).map(async (paths) => {
      const found = await operateOn(context.app, checkoutId, PLAN_OPERATIONS["plan.paths"], { record, paths });
      return found.map((each, at): Found & { written: string } => ({ ...each, written: paths[at] ?? "" }));
    }),
  );
  return { state: "known" as const, paths: answers.flat() };
}

/** What each path of a version is at its commit. */
export const listPaths = async (context: Context, { id, number }: Chosen) =>
  lookUp(context, await readReview(context, id), number).catch(asUnavailable);

function paint(path: string, lines: string[]) {
  const painter = createPainter({
    path,
    from: null,
    patch: lines.map((line) => ` ${line}\n`).join(""),
    modes: [null, null],
  });
  return mapPaced(range(lines.length), (index) => painter(index) as Painted);
}

async function fetchFile(context: Context, row: ReviewRow, number: number, asked: string) {
  const { checkoutId, record } = await sourceOf(context, row, number);
  const ask = (part: number) =>
    operateOn(context.app, checkoutId, PLAN_OPERATIONS["plan.file"], { record, path: asked, part });
  const first = await ask(0);
  const { state, path, parts = 1 } = first;
  if (state !== "file") return { state, path, lines: [] };
  const answers = [first, ...(await Promise.all(range(1, parts).map(ask)))];
  const deflated = Buffer.concat(answers.map(({ content = "" }) => Buffer.from(content, "base64")));
  // Masking can lengthen a text.
  const bytes = await promisify(inflate)(deflated, { maxOutputLength: 4 * MAX_FILE_BYTES }).catch(() => {
    throw new Refusal("conflict", "The file did not arrive whole. Try again.");
  });
  const lines = bytes.length > 0 ? bytes.toString().replace(/\n$/, "").split("\n") : [];
  if (lines.length > MAX_FILE_LINES) return { state: "oversized" as const, path, lines: [] };
  return { state, path, lines: await paint(path, lines) };
}

/** A file that a version names, coloured, or why it is not shown. */
export const openFile = async (context: Context, { id, number, path }: Chosen & { path: string }) =>
  fetchFile(context, await readReview(context, id), number, path).catch(asUnavailable);
