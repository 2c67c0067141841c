import { z } from "zod";
import type { Failure } from "@/lib/issues/failures";
import { type Filed, requireIdle } from "@/lib/issues/issue";
import { readIssueUrl, siteOf } from "@/lib/issues/links";
import { stageOf } from "@/lib/issues/stage";
import { idField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import { currentVersion } from "@/lib/reviews/review";
import type { Context } from "@/server/platform/context";
import type { Transaction } from "@/server/platform/events/transaction";
import { reviews } from "@/server/reviews/areas";
import { issues } from "./areas";
import { changeDraft, type Found, loadDraft, requireText } from "./find";

export interface Place {
  url: string;
  repository: string;
}

export async function recordFiled(transaction: Transaction, id: string, made: Place & Omit<Filed, "placeRef">) {
  const { url, repository, number, state } = made;
  const { review, issue } = await loadDraft(transaction, id);
  if (issue.filed) return;
  const placeRef = transaction.put({ url, repository } satisfies Place);
  await transaction.execute(issues, id, { type: "issue.filed", number, state, placeRef });
  // A draft that was reopened after an attempt with no response must leave the inbox.
  const delivery = { type: "deliver", digest: currentVersion(review).digest, mode: null } as const;
  await transaction.execute(
    reviews,
    id,
    review.state === "approved" ? delivery : { type: "withdraw", reason: "filed" },
  );
}

/** A failure reopens the draft. With no failure the result is unknown, and the draft stays confirmed. */
export async function recordEnd(transaction: Transaction, id: string, attempt: number, failure: Failure | null) {
  const { attempts, filed } = await transaction.execute(issues, id, { type: "issue.send_ended", attempt, failure });
  const userId = attempts[attempt - 1]?.userId;
  if (failure && userId && !filed && attempt === attempts.length)
    await transaction.execute(reviews, id, { type: "reopen", userId });
}

function requireUnsettled({ review, issue }: Found) {
  requireIdle(issue);
  const stage = stageOf(review.state, issue);
  if (stage !== "by_hand" && stage !== "unknown") throw new Refusal("conflict", "Review and confirm the draft first.");
}

export const recordInput = z.object({ id: idField, url: z.string().max(500) });

/** For an issue that a person has opened, or found, on GitHub. */
export const recordUrl = (context: Context, { id, url }: z.infer<typeof recordInput>) =>
  changeDraft(context, "review", id, async (transaction, found) => {
    requireUnsettled(found);
    const site = siteOf(context.app.settings.githubApiUrl);
    const repository = `${(await requireText(transaction.db, found.projectId, currentVersion(found.review))).repository}`;
    const issue = readIssueUrl(url, site, repository);
    if (!issue) throw new Refusal("invalid", `Paste the issue's address, like ${site}/${repository}/issues/1.`);
    await recordFiled(transaction, id, { ...issue, repository, state: null });
  });

/** Reopens a draft that was to be sent by hand, or whose last attempt had no known result. */
export const reopenDraft = (context: Context, { id }: { id: string }) =>
  changeDraft(context, "review", id, async (transaction, found) => {
    requireUnsettled(found);
    await transaction.execute(reviews, id, { type: "reopen", userId: `${found.issue.attempts.at(-1)?.userId}` });
  });
