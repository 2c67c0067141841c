import { z } from "zod";
import { issueOf } from "@/lib/issues/draft";
import { type Issue, requireIdle } from "@/lib/issues/issue";
import { stageOf } from "@/lib/issues/stage";
import { digestField, idField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import { currentVersion } from "@/lib/reviews/review";
import { eventActorOf } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import { transact } from "@/server/platform/events/transact";
import { reviews } from "@/server/reviews/areas";
import { explainAlreadyDecided } from "@/server/reviews/decide";
import { issues } from "./areas";
import { changeDraft, findDraft, readDraft } from "./find";
import { githubAccountOf } from "./github/account";
import { githubFor } from "./github/client";
import { createIssue } from "./github/issues";
import { requirePassed } from "./privacy";
import { lookForIssue } from "./reconcile";
import { recordEnd, recordFiled } from "./record";

/** All that the person saw when they confirmed. */
export const submitInput = z.object({
  id: idField,
  digest: digestField,
  /** The GitHub account to post as. Null means that the person opens the issue by hand. */
  login: z.string().max(100).nullable(),
  /** The number of earlier attempts. A confirmation covers one attempt, so repeating it never sends twice. */
  attempts: z.int().min(0).default(0),
});
type Input = z.infer<typeof submitInput>;

function requireNoRateLimit({ attempts }: Issue, userId: string) {
  const retryAt = attempts.findLast((attempt) => attempt.userId === userId && attempt.loginRef)?.failure?.retryAt;
  const seconds = retryAt ? Math.ceil((Date.parse(retryAt) - Date.now()) / 1000) : 0;
  if (seconds > 0) throw new Refusal("too_many", `GitHub's rate limit holds for another ${seconds} s.`);
}

/** Approves, and records the attempt before anything is sent. Null while the policy wants further approvals. */
const confirm = (context: Context, { id, digest, login, attempts }: Input) =>
  changeDraft(context, "review", id, async (transaction, found, role) => {
    requireIdle(found.issue);
    if (found.issue.attempts.length !== attempts) {
      throw new Refusal(
        "conflict",
        "This has been sent since you last looked. Check the result of that attempt first.",
      );
    }
    const draft = await requirePassed(transaction.db, found, digest);
    if (login) requireNoRateLimit(found.issue, context.actor.userId);
    const approval = { type: "decide", digest, decision: "approved", role, answersRef: null } as const;
    const review =
      found.review.state === "approved"
        ? found.review
        : await explainAlreadyDecided(transaction, transaction.execute(reviews, id, approval));
    if (review.state !== "approved") return null;
    const started = { version: currentVersion(review).number, loginRef: login && transaction.put(login) };
    await transaction.execute(issues, id, { type: "issue.send_started", ...started });
    return draft;
  });

/** The one place where an issue is created. It runs in the person's own request, so no queue can repeat it. */
export async function submitDraft(context: Context, input: Input) {
  const { app, actor } = context;
  const { id, login } = input;
  const found = await readDraft(context, "review", id);
  const account = login === null ? null : await githubAccountOf(app, actor.userId);
  if (login !== null && account?.login !== login) {
    throw new Refusal("conflict", "That is not your GitHub account here. Check Account → GitHub, and confirm again.");
  }
  const draft = (await lookForIssue(app, found, actor.userId)) ? null : await confirm(context, input);
  if (draft && account) {
    const { repository } = draft;
    const { issue, failure = null } = await createIssue(githubFor(app, account.token), repository, issueOf(draft));
    await transact(app, found.projectId, eventActorOf(actor), (transaction) =>
      issue
        ? recordFiled(transaction, id, { ...issue, repository })
        : recordEnd(transaction, id, input.attempts + 1, failure),
    );
    if (!issue && !failure) await lookForIssue(app, await findDraft(app.db, id)).catch(() => false);
  }
  const { review, issue } = await findDraft(app.db, id);
  return { stage: stageOf(review.state, issue) };
}
