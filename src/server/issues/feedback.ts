// VCM's own pending feedback files, which its agents write.

import { z } from "zod";
import { feedbackName, ISSUE_OPERATIONS } from "@/lib/issues/operations";
import { readReport } from "@/lib/issues/read-report";
import { idField } from "@/lib/platform/fields";
import type { Context } from "@/server/platform/context";
import { idFrom } from "@/server/platform/ids";
import { findCheckout } from "@/server/repositories/checkouts/find";
import { operateOn } from "@/server/repositories/checkouts/operate";
import { draftInput, draftIssue } from "./draft";

const draftIdOf = (projectId: string, name: string) => idFrom(projectId, "feedback", name);

export async function listFeedback(context: Context, { checkoutId }: { checkoutId: string }) {
  const { projectId } = await findCheckout(context, "read", checkoutId);
  const files = await operateOn(context.app, checkoutId, ISSUE_OPERATIONS["feedback.list"], {});
  const ids = files.map(({ name }) => draftIdOf(projectId, name));
  const drafted = await context.app.db.issue.findMany({ where: { id: { in: ids } }, select: { id: true } });
  return files.map((file, at) => ({ ...file, draftId: drafted.find(({ id }) => id === ids[at])?.id ?? null }));
}

export const feedbackInput = z.object({ checkoutId: idField, name: feedbackName });

export async function draftFromFeedback(context: Context, { checkoutId, name }: z.infer<typeof feedbackInput>) {
  const { projectId } = await findCheckout(context, "draft", checkoutId);
  const fields = readReport(await operateOn(context.app, checkoutId, ISSUE_OPERATIONS["feedback.read"], { name }));
  const input = draftInput.parse({ ...fields, projectId, origin: "vcm_feedback" });
  return draftIssue(context, input, { id: draftIdOf(projectId, name) });
}
