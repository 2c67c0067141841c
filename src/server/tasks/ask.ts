import { removeCredentials } from "@/lib/platform/credentials/remove";
import type { Target } from "@/lib/repositories/target";
import type { Question } from "@/lib/reviews/kinds/kind";
import { openQuestion } from "@/lib/state-files/devflow/questions";
import type { Body } from "@/lib/state-files/devflow/schema";
import { preflight } from "@/lib/state-files/devflow/task-gate";
import { requireDocumentSize } from "@/lib/state-files/text";
import { ASKING } from "@/lib/tasks/reviews";
import type { ReviewVersion } from "@/lib/tasks/task";
import type { Transaction } from "@/server/platform/events/transaction";
import { addProposal, type Proposal } from "@/server/reviews/propose";

/** The review to open for a state in a waiting status, or the reason that there is none. */
export function proposalFor(
  body: Body,
  title: string,
  question?: Question,
): Pick<Proposal, "kind" | "content"> | string {
  const asking = ASKING[body.status];
  if (!asking)
    return preflight(body)?.message ?? { kind: "contract", content: { title, contract: body.shape?.contract } };
  const asked = openQuestion(body, body.status) ?? question;
  return asked ? { kind: asking.kind, content: [asked] } : "it has no open question, and none was given";
}

export async function ask(
  transaction: Transaction,
  taskId: string,
  asking: Pick<Proposal, "kind" | "content">,
  target?: Target | null,
): Promise<ReviewVersion> {
  requireDocumentSize("What people are to review", asking.content);
  const content = removeCredentials(asking.content);
  const { id } = await addProposal(transaction, { ...asking, content, taskId, target: target ?? undefined }, null);
  return { id, version: 1 };
}
