// What the Engineer is told when a person hands it a change set or the bootstrap.
import { createTwoFilesPatch } from "diff";
import { z } from "zod";
import { requireUnapplied } from "@/lib/harness/change-sets/application";
import type { FileChange } from "@/lib/harness/change-sets/change-set";
import { unwrittenIn } from "@/lib/harness/fixed/bootstrap";
import { idField, isBlank } from "@/lib/platform/fields";
import { fenced } from "@/lib/platform/markdown/fenced";
import { Refusal } from "@/lib/platform/refusal";
import { clip } from "@/lib/platform/text/clip";
import { isFinished } from "@/lib/reviews/review";
import { notFound } from "@/server/identity/auth/permissions";
import type { Context } from "@/server/platform/context";
import { describeDecision } from "@/server/reviews/outcome";
import { worktreeIdOf } from "../change-sets/destination";
import { findChangeSet } from "../change-sets/find";
import { getScan } from "../readable";

const MAX_PART_LENGTH = 150_000;
const DIFF_MS = 200;

export const subjectSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("revision"), reviewId: idField }),
  z.object({ kind: z.literal("bootstrap") }),
]);

export interface Brief {
  /** What the chat shows. The model also gets `details`. */
  shown: string;
  details?: string;
  reviewId?: string;
  worktreeId?: string;
  /** Whether the brief applies only to that worktree. */
  isBound?: boolean;
}

function patchOf({ before, after }: FileChange) {
  const [from, to] = [before?.path ?? "/dev/null", after?.path ?? "/dev/null"];
  const patch = createTwoFilesPatch(from, to, before?.text ?? "", after?.text ?? "", "", "", { timeout: DIFF_MS });
  return patch ?? `${to} is rewritten as:\n${after?.text}`;
}

async function revisionBrief(context: Context, projectId: string, id: string, text: string): Promise<Brief> {
  const { review, content, destination } = await findChangeSet(context, "steer", id);
  if (destination.projectId !== projectId) throw notFound();
  requireUnapplied(review);
  if (isFinished(review)) throw new Refusal("conflict", "This change set has ended. Ask for a new one.");
  if (content.origin === "installer")
    throw new Refusal("conflict", "An installer wrote this change set, so only an installer can revise it.");
  // Includes every open thread, as a request for changes does.
  const snapshot = { ...review, state: "change_requested" as const };
  const { feedback } = await describeDecision(context.app, { id, projectId, snapshot }, snapshot.state);
  if (!feedback && isBlank(text)) throw new Refusal("invalid", "Say what should change, here or in a comment.");
  const details = [
    `Call propose_changes with revises "${id}", and give all of its files again. None of it is in your folder yet.`,
    feedback && clip(feedback, MAX_PART_LENGTH),
    `Its summary:\n${content.summary}`,
    fenced(clip(content.changes.map(patchOf).join("\n"), MAX_PART_LENGTH), "diff"),
  ];
  return {
    shown: `Revise the change set “${content.title}”.\n\n${text}`.trim(),
    details: details.filter(Boolean).join("\n\n"),
    reviewId: id,
    worktreeId: worktreeIdOf(destination),
    isBound: true,
  };
}

async function bootstrapBrief(context: Context, worktreeId = "", text = ""): Promise<Brief> {
  const { bootstrap } = (await getScan(context, { worktreeId })).summary ?? {};
  if (!bootstrap || bootstrap.status === "not_ready")
    throw new Refusal("conflict", "Install or update the fixed harness first.");
  const lacking = unwrittenIn(bootstrap);
  if (lacking.length === 0)
    throw new Refusal("conflict", "The project context and the docs are written. The Engineer has nothing left to do.");
  return {
    shown: `Run the bootstrap. Missing or incomplete: ${lacking.join(", ")}.\n\n${text}`.trim(),
    details: "For this turn your folder also holds the tracked source, apart from large, binary and secret files.",
    worktreeId,
    isBound: true,
  };
}

interface Asked {
  projectId: string;
  worktreeId?: string;
  text: string;
  about?: z.infer<typeof subjectSchema>;
}

export async function briefFor(context: Context, { projectId, worktreeId, text, about }: Asked): Promise<Brief> {
  if (about?.kind === "revision") return revisionBrief(context, projectId, about.reviewId, text);
  if (about?.kind === "bootstrap") return bootstrapBrief(context, worktreeId, text);
  if (isBlank(text)) throw new Refusal("invalid", "The message is empty.");
  return { shown: text.trim(), worktreeId };
}
