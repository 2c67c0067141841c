// Finds out whether a request whose response was lost created the issue. Nothing here resends a request.

import { markerLine } from "@/lib/issues/draft";
import { type IssueEvent, isInDoubt } from "@/lib/issues/issue";
import { SYSTEM } from "@/lib/platform/events/decider";
import { Refusal } from "@/lib/platform/refusal";
import type { App, Context } from "@/server/platform/context";
import { type Effect, jobOf } from "@/server/platform/effects/effect";
import { loadContent } from "@/server/platform/events/contents";
import { transact } from "@/server/platform/events/transact";
import { versionOf } from "@/server/reviews/find";
import { issues } from "./areas";
import { type Found, findDraft, readDraft, textOf } from "./find";
import { githubAccountOf } from "./github/account";
import { githubFor } from "./github/client";
import { findIssue, readIssue } from "./github/issues";
import { type Place, recordEnd, recordFiled } from "./record";

/**
 * Returns whether the issue was found. Uses the token of `askerId` or else of the sender, and throws if GitHub cannot
 * be reached.
 */
export async function lookForIssue(app: App, { projectId, review, issue }: Found, askerId?: string): Promise<boolean> {
  if (issue.filed) return true;
  for (const { version, userId, loginRef, at: sentAt } of issue.attempts.filter(isInDoubt)) {
    const draft = await textOf(app.db, projectId, versionOf(review, version));
    if (!draft?.repository || !loginRef) continue;
    const { repository } = draft;
    const account = (await githubAccountOf(app, askerId ?? userId)) ?? (await githubAccountOf(app, userId));
    const wanted = { marker: markerLine(draft), creator: await loadContent(app.db, projectId, loginRef), sentAt };
    const made = await findIssue(githubFor(app, account?.token ?? null), repository, wanted).catch(() => {
      throw new Refusal(
        "conflict",
        "GitHub could not be asked whether the earlier attempt made the issue. Try again later.",
      );
    });
    if (!made) continue;
    await transact(app, projectId, SYSTEM, (transaction) =>
      recordFiled(transaction, review.id, { ...made, repository }),
    );
    return true;
  }
  return false;
}

/** By then the request has timed out, so an attempt that has not ended belonged to a server that died. */
const ABANDONED_MS = 20_000;
/** GitHub's list can lag by minutes. These are the delays between checks. */
const WAITS_MS = [10_000, 60_000, 4 * 60_000, 10 * 60_000, 45 * 60_000];

export const reconcileEffect: Effect<{ id: string; startedAt: string; round: number }> = {
  name: "issue.reconcile",
  jobsFor({ streamId: id, at: startedAt, data }) {
    const event = data as IssueEvent;
    const isSent = event.type === "issue.send_started" && event.loginRef;
    return isSent ? [jobOf(reconcileEffect, { id, startedAt, round: 0 }, ABANDONED_MS)] : [];
  },
  async run(app, payload) {
    const { id, startedAt, round } = payload;
    const found = await findDraft(app.db, id);
    const index = found.issue.attempts.findIndex(({ at }) => at === startedAt);
    const attempt = found.issue.attempts[index];
    if (found.issue.filed || !attempt || !isInDoubt(attempt)) return;
    await transact(app, found.projectId, SYSTEM, (transaction) => recordEnd(transaction, id, index + 1, null));
    const wait = WAITS_MS[round];
    if ((await lookForIssue(app, found).catch(() => false)) || !wait) return;
    await app.effects.add(app, [jobOf(reconcileEffect, { ...payload, round: round + 1 }, wait)]);
  },
};

/** Asks GitHub again: for an issue that is in doubt, or for a submitted one's state. */
export async function refreshDraft(context: Context, { id }: { id: string }) {
  const { app, actor } = context;
  const found = await readDraft(context, "read", id);
  const { projectId, issue } = found;
  if (!issue.filed) return { isFiled: await lookForIssue(app, found, actor.userId) };
  const { repository } = await loadContent<Place>(app.db, projectId, issue.filed.placeRef);
  const github = githubFor(app, (await githubAccountOf(app, actor.userId))?.token ?? null);
  // If GitHub cannot be reached, the last known state is kept.
  const state = (await readIssue(github, repository, issue.filed.number).catch(() => null))?.state;
  if (state && state !== issue.filed.state) {
    await transact(app, projectId, SYSTEM, (transaction) =>
      transaction.execute(issues, id, { type: "issue.state_seen", state }),
    );
  }
  return { isFiled: true };
}
