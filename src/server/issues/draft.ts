import { z } from "zod";
import { type Draft, fieldsFrom, ISSUE_DRAFT, issueOf } from "@/lib/issues/draft";
import { ORIGINS } from "@/lib/issues/issue";
import { isSameRepository, VCM_REPOSITORY } from "@/lib/issues/repository";
import { fieldSchemas, repositoryField } from "@/lib/issues/schema";
import { digestOf } from "@/lib/platform/digest";
import { idField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import { proposalFields } from "@/lib/reviews/source";
import { authorize } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import { projectIdOf } from "@/server/identity/projects/scope";
import type { Context } from "@/server/platform/context";
import { idFrom, newId } from "@/server/platform/ids";
import { reviews } from "@/server/reviews/areas";
import { receiptOf } from "@/server/reviews/propose";
import { issues } from "./areas";
import { findDraft } from "./find";
import { privacyOf } from "./privacy";
import { prepareVersion, recordRemoved, requireSendable } from "./store";
import { harnessOf, targetOf } from "./target";

export const draftInput = z.object({
  ...fieldSchemas,
  /** An agent's token names its project. */
  projectId: idField.optional(),
  repository: repositoryField.optional(),
  /** The worktree whose harness it is about. */
  worktreeId: idField.optional(),
  origin: z.enum(ORIGINS).optional(),
  requestId: proposalFields.requestId,
});
type Input = z.infer<typeof draftInput>;

const MAX_AFFECTED = 20;

async function fillIn({ app: { db } }: Context, projectId: string, id: string, input: Input): Promise<Draft> {
  const harness = await harnessOf(db, projectId, input.worktreeId);
  const repository = input.repository ?? (await targetOf(db, projectId, harness)).repository;
  const marker = digestOf([id, "marker"]).slice(0, 24);
  const fields = fieldsFrom((name) => input[name] ?? "");
  const written = new Set(issueOf({ fields, repository, marker }).text.match(/[\w./-]*\w/g));
  const named = harness.paths.filter((path) => written.has(path)).slice(0, MAX_AFFECTED);
  fields.affected ||= named.map((path) => `- \`${path}\``).join("\n");
  if (isSameRepository(repository ?? "", VCM_REPOSITORY)) fields.version ||= harness.vcmVersion ?? "";
  return { fields, repository, marker };
}

/** The response to creating or editing a draft. It quotes none of the text. */
export async function draftReceipt(context: Context, id: string, removed: string[]) {
  const found = await findDraft(context.app.db, id);
  const { findings, draft } = await privacyOf(context.app.db, found);
  const open = findings.filter(({ keptById }) => !keptById).map(({ field, kind, label }) => ({ field, kind, label }));
  return { ...receiptOf(context, found.review), repository: draft?.repository ?? null, removed, findings: open };
}

interface Source {
  /** Authors besides the caller. */
  coAuthorIds?: string[];
  /** A fixed id, for a source that may have only one draft. */
  id?: string;
}

/** Opens a draft. It has no tie to the agent's session, which may end long before anybody reads it. */
export async function draftIssue(context: Context, input: Input, { coAuthorIds = [], ...source }: Source = {}) {
  const { app, actor } = context;
  const projectId = projectIdOf(context, input);
  await authorize(app.db, actor, "draft", projectId);
  const id = source.id ?? (input.requestId ? idFrom(projectId, actor.userId, input.requestId) : newId());
  const draft = await fillIn(context, projectId, id, input);
  requireSendable(draft);

  const removed = await write(context, "draft", projectId, async (transaction) => {
    const { made, removed } = await prepareVersion(transaction, draft, actor.userId);
    const first = (await transaction.load(reviews, id))?.versions[0];
    if (first && !source.id && !first.erased && first.contentRef !== made.contentRef) {
      throw new Refusal("conflict", "This requestId was used for another draft. Use a new one for each.");
    }
    if (first) return removed;
    const unplaced = { taskId: null, targetRef: null, sessionKey: null, worktreeKey: null, branchKey: null };
    const review = await transaction.execute(reviews, id, {
      type: "propose",
      kind: ISSUE_DRAFT,
      coAuthorIds,
      ...unplaced,
      ...made,
    });
    const origin = input.origin ?? (actor.kind === "agent" ? "agent" : "form");
    await transaction.open(issues, id, { type: "issue.drafted", origin });
    await recordRemoved(transaction, review, removed.length);
    return removed;
  });
  return draftReceipt(context, id, removed);
}
