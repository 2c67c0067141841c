// Compares a draft with the project's files, which only its connectors can read.

import { issueOf } from "@/lib/issues/draft";
import { inFields, redactDraft } from "@/lib/issues/findings";
import { ISSUE_OPERATIONS, unpack } from "@/lib/issues/operations";
import type { ContentRef } from "@/lib/platform/events/decider";
import { SYSTEM } from "@/lib/platform/events/decider";
import { ERASED } from "@/lib/platform/events/erasure";
import { type PrivacyFinding, tidy } from "@/lib/platform/personal-data/finding";
import { currentVersion, type Version } from "@/lib/reviews/review";
import { onlineAmong } from "@/server/harness/checkouts/list";
import type { App, Context } from "@/server/platform/context";
import { type Effect, jobOf } from "@/server/platform/effects/effect";
import { eraseContent } from "@/server/platform/events/erase";
import { transact } from "@/server/platform/events/transact";
import type { Transaction } from "@/server/platform/events/transaction";
import { ConnectorUnavailable, operateOn } from "@/server/repositories/checkouts/operate";
import { eraseUnshared } from "@/server/reviews/erasure/unshared";
import { eraseVersions } from "@/server/reviews/erasure/versions";
import { issues } from "./areas";
import { type Found, findDraft, loadDraft, readDraft, textOf } from "./find";
import { recordRemoved, storeVersion } from "./store";

/** Erases every version that holds one of the secrets. The current one is first replaced by a copy without them. */
async function eraseSecrets(transaction: Transaction, { projectId, review }: Found, secrets: string[]) {
  const holding: number[] = [];
  const titles: [ContentRef, string][] = [];
  for (const version of review.versions) {
    const draft = await textOf(transaction.db, projectId, version);
    const text = draft ? issueOf(draft).text : "";
    const places = secrets.flatMap((secret) => {
      let end = 0;
      return text
        .split(secret)
        .slice(0, -1)
        .map((before): PrivacyFinding => {
          end += before.length + secret.length;
          return { kind: "credential", label: "secret", start: end - secret.length, end };
        });
    });
    const found = draft ? inFields(draft, tidy(places)) : [];
    if (!draft || found.length === 0) continue;
    holding.push(version.number);
    if (found.some(({ field }) => field === "title")) titles.push([version.titleRef, ERASED]);
    if (version !== currentVersion(review) || review.state !== "pending") continue;
    const stored = await storeVersion(transaction, review, redactDraft(draft, found));
    await recordRemoved(transaction, stored.review, found.length);
  }
  await eraseUnshared(transaction, await eraseVersions(transaction, review.id, holding));
  // Any other use of the same title holds the secret too.
  if (titles.length > 0) await eraseContent(transaction, titles);
}

async function checkVersion(app: App, { projectId, review: { id } }: Found, version: Version, checkoutId: string) {
  const draft = await textOf(app.db, projectId, version);
  if (!draft) return;
  const { text } = issueOf(draft);
  const findings = unpack(
    await operateOn(app, checkoutId, ISSUE_OPERATIONS["privacy.match"], { text, repository: draft.repository }),
  );
  const secrets = inFields(draft, findings)
    .filter(({ kind }) => kind === "credential")
    .map(({ field, start, end }) => draft.fields[field].slice(start, end));
  await transact(app, projectId, SYSTEM, async (transaction) => {
    const check = { version: version.number, checkoutId, findingsRef: transaction.put(findings) };
    await transaction.execute(issues, id, { type: "issue.checked", ...check });
    if (secrets.length > 0) await eraseSecrets(transaction, await loadDraft(transaction, id), [...new Set(secrets)]);
  });
}

/** Every online checkout checks the current version. One checkout checks each older unchecked version for secrets. */
async function checkDraft(app: App, id: string): Promise<boolean> {
  const found = await findDraft(app.db, id);
  const { projectId, review, issue } = found;
  const checkouts = await app.db.checkout.findMany({ where: { projectId }, select: { id: true } });
  const online = await onlineAmong(
    app,
    checkouts.map((checkout) => checkout.id),
  );
  for (const version of review.versions.toReversed()) {
    const done = issue.checks.filter((check) => check.version === version.number).map(({ checkoutId }) => checkoutId);
    const isOpen = version === currentVersion(review) && review.state === "pending";
    const due = isOpen
      ? online.filter((checkoutId) => !done.includes(checkoutId))
      : online.slice(0, done.length ? 0 : 1);
    await Promise.all(due.map((checkoutId) => checkVersion(app, found, version, checkoutId)));
  }
  return online.length > 0;
}

export const checkEffect: Effect<{ id: string }> = {
  name: "issue.check",
  jobsFor({ streamId: id, data }) {
    return data.type === "issue.drafted" || data.type === "issue.revised" ? [jobOf(checkEffect, { id })] : [];
  },
  run: async (app, { id }) => void (await checkDraft(app, id)),
};

/** For a connector that has come online: the drafts that are open, and those that were closed before any check. */
export async function checkWaitingDrafts(app: App, checkoutId: string) {
  const waiting = await app.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Issue" i JOIN "Review" r USING (id)
    WHERE i."projectId" = (SELECT "projectId" FROM "Checkout" WHERE id = ${checkoutId})
    AND (r.state = 'pending' OR NOT i.snapshot->'checks' @>
      jsonb_build_array(jsonb_build_object('version', jsonb_array_length(r.snapshot->'versions'))))`;
  if (waiting.length > 0)
    await app.effects.add(
      app,
      waiting.map(({ id }) => jobOf(checkEffect, { id })),
    );
}

export async function checkNow(context: Context, { id }: { id: string }) {
  await readDraft(context, "draft", id);
  if (!(await checkDraft(context.app, id))) throw new ConnectorUnavailable(false);
}
