import { sidesOf } from "@/lib/harness/change-sets/actions";
import type { ChangeSet, FileChange } from "@/lib/harness/change-sets/change-set";
import { requireSecretsKept } from "@/lib/harness/change-sets/edits";
import { findingsIn, harnessWith, impactOf } from "@/lib/harness/change-sets/impact";
import { managedEditsOf, refuseManagedEdit, voucherOf } from "@/lib/harness/change-sets/managed";
import { CHANGE_SET_OPERATIONS } from "@/lib/harness/change-sets/operations";
import { requirePaths } from "@/lib/harness/change-sets/paths";
import { findingsWithout } from "@/lib/harness/personal";
import { removeCredentials } from "@/lib/platform/credentials/remove";
import { Refusal } from "@/lib/platform/refusal";
import type { Finding } from "@/lib/platform/validation/finding";
import type { App } from "@/server/platform/context";
import { operateOn } from "@/server/repositories/checkouts/operate";
import type { Destination } from "./destination";
import type { Scanned } from "./scanned";

export type Draft = Omit<ChangeSet, "checkoutId" | "hostId" | "impact">;

const uncommittedAt = (path: string): Finding => ({
  rule: "uncommitted-base",
  layer: "semantic",
  severity: "warning",
  message:
    "This file has uncommitted work, which stays out of the commit. If this change builds on it, commit it first.",
  location: { path },
});

/** Validates paths and masks, and returns the findings, the impact and any edits to managed text. */
export function examine({ sources, paths, uncommitted, isHidden }: Scanned, changes: FileChange[]) {
  requirePaths(changes, paths);
  changes.forEach(requireSecretsKept);
  const [before, after] = [harnessWith(sources, changes, "before"), harnessWith(sources, changes, "after")];
  const changed = new Set(changes.flatMap(sidesOf).map(({ real }) => real));
  const staysHidden = (path: string) => isHidden(path) && !changed.has(path);
  const impact = impactOf(before, after, changes, staysHidden);
  const scanned = new Map(sources.map(({ path, digest }) => [path, digest]));
  for (const change of changes) {
    const { real = "", digest } = change.before ?? {};
    if (change.after && uncommitted.has(real) && scanned.get(real) === digest) impact.gained.push(uncommittedAt(real));
  }
  return {
    found: findingsWithout(staysHidden, findingsIn(after)),
    impact,
    trespasses: managedEditsOf(before, changes),
  };
}

/** Every version of every change set is made here, so none escapes the rules. */
export async function compose(
  app: App,
  { checkoutId, hostId }: Destination,
  scanned: Scanned,
  draft: Draft,
): Promise<ChangeSet> {
  if (draft.changes.length === 0)
    throw new Refusal("invalid", "This changes nothing: the files are like that already.");
  const { impact, trespasses } = examine(scanned, draft.changes);
  if (trespasses[0]) {
    const vouchers = trespasses.map(({ change }) => voucherOf(change));
    const isVouchedFor =
      draft.origin === "installer" &&
      (await operateOn(app, checkoutId, CHANGE_SET_OPERATIONS["changeSet.vouch"], { vouchers }));
    if (!isVouchedFor) throw refuseManagedEdit(trespasses[0]);
  }
  const { title, summary, riskNotes, origin, revertOf } = draft;
  // A removed credential leaves a marker, which blocks approval and so is never written. `before` must stay as it is in
  // the checkout.
  const changes = draft.changes.map(({ before, after }) => ({
    before,
    after: after && { ...after, text: removeCredentials(after.text) },
  }));
  return {
    ...removeCredentials({ title, summary, riskNotes }),
    origin,
    revertOf,
    checkoutId,
    hostId,
    changes,
    impact: removeCredentials(impact),
  };
}
