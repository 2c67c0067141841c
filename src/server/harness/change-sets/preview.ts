import { z } from "zod";
import { mainSideOf } from "@/lib/harness/change-sets/actions";
import { changesFor } from "@/lib/harness/change-sets/edits";
import { executionOf } from "@/lib/harness/change-sets/executes";
import { draftFields } from "@/lib/harness/change-sets/proposal";
import { idField } from "@/lib/platform/fields";
import { authorize } from "@/server/identity/auth/permissions";
import type { Context } from "@/server/platform/context";
import { examine } from "./compose";
import { destinationFor } from "./destination";
import { scannedAt } from "./scanned";

export const previewInput = z.object({ ...draftFields, worktreeId: idField });

/** The findings for a draft that is still being typed. Nothing is stored. */
export async function previewChangeSet(context: Context, { files, bases, worktreeId }: z.infer<typeof previewInput>) {
  const destination = await destinationFor(context, { worktreeId });
  await authorize(context.app.db, context.actor, "work", destination.projectId);
  const scanned = await scannedAt(context.app, destination, { bases, askerIds: [context.actor.userId] });
  const changes = changesFor(files, scanned.lookup);
  const { found, impact, trespasses } = examine(scanned, changes);
  const own = new Set(files.map(({ path }) => scanned.lookup(path).real));
  const gained = new Set(impact.gained);
  return {
    gained: impact.gained,
    kept: found.filter((finding) => own.has(finding.location.path ?? "") && !gained.has(finding)),
    lost: impact.lost,
    trespasses: trespasses.map(({ path, installer, message }) => ({ path, installer, message })),
    executes: changes.flatMap((change) => {
      const message = executionOf(change);
      return message ? { path: mainSideOf(change).real, message } : [];
    }),
  };
}
