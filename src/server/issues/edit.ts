import { z } from "zod";
import type { FieldName } from "@/lib/issues/draft";
import { mergeFields } from "@/lib/issues/merge";
import { fieldSchemas, repositoryField } from "@/lib/issues/schema";
import { digestField, idField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import { currentVersion } from "@/lib/reviews/review";
import { requireOwnAgent } from "@/server/identity/auth/permissions";
import type { Context } from "@/server/platform/context";
import { draftReceipt } from "./draft";
import { changeDraft, requireText, textOf } from "./find";
import { requireSendable, storeVersion } from "./store";

/** What is left out stays as it is. `digest` names the version that the changes were made to. */
export const editInput = z
  .object({ ...fieldSchemas, repository: repositoryField })
  .partial()
  .extend({ id: idField, digest: digestField });

/** Changes to an earlier version are merged with those made since. With any conflict, nothing is stored. */
export async function editDraft(context: Context, { id, digest, repository, ...changes }: z.infer<typeof editInput>) {
  const { actor } = context;
  const { conflicts, removed } = await changeDraft(context, "draft", id, async (transaction, { projectId, review }) => {
    if (actor.kind === "agent") requireOwnAgent(actor, review);
    const version = review.versions.find((each) => each.digest === digest);
    if (!version) throw new Refusal("conflict", "That digest is not this draft's.");
    const current = await requireText(transaction.db, projectId, currentVersion(review));
    const base = await textOf(transaction.db, projectId, version);
    const merged = mergeFields(base?.fields ?? null, changes, current.fields);
    const isRetargeted =
      repository !== undefined && repository !== base?.repository && repository !== current.repository;
    const conflicts: (FieldName | "repository")[] = merged.conflicts;
    if (isRetargeted && base?.repository !== current.repository) conflicts.push("repository");
    if (conflicts.length > 0) return { conflicts, removed: [] };
    const draft = { ...current, fields: merged.fields, repository: isRetargeted ? repository : current.repository };
    requireSendable(draft);
    return { conflicts, removed: (await storeVersion(transaction, review, draft)).removed };
  });
  return { ...(await draftReceipt(context, id, removed)), conflicts };
}
