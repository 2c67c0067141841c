import { Refusal } from "@/lib/platform/refusal";
import { roleIn } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import type { Context } from "@/server/platform/context";
import { reviews } from "./areas";
import { explainAlreadyDecided } from "./decide";
import { findReviewFor } from "./find";

export async function assignReview(context: Context, { id, assigneeId }: { id: string; assigneeId: string | null }) {
  const { projectId } = await findReviewFor(context, "review", id);
  await write(context, "review", projectId, async (transaction) => {
    const role = assigneeId && (await roleIn(transaction.db, projectId, assigneeId));
    if (assigneeId && !role) throw new Refusal("not_found", "This person is not a member of the project.");
    const assignee = assigneeId && role ? { id: assigneeId, role } : null;
    await explainAlreadyDecided(transaction, transaction.execute(reviews, id, { type: "assign", assignee }));
  });
}
