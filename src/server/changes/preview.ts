import { z } from "zod";
import { mainSideOf } from "@/lib/changes/actions";
import { changesFor } from "@/lib/changes/edits";
import { executionOf } from "@/lib/changes/executes";
import { draftFields } from "@/lib/changes/proposal";
import { idField } from "@/lib/fields";
import type { Context } from "../app";
import { authorize } from "../auth/permissions";
import { examine } from "./compose";
import { scannedAt } from "./scanned";
import { workplaceFor } from "./workplace";

export const previewInput = z.object({ ...draftFields, worktreeId: idField });

/** What a draft would be told, while it is typed. Nothing is stored. */
export async function previewChanges(context: Context, { files, bases, worktreeId }: z.infer<typeof previewInput>) {
  const workplace = await workplaceFor(context, { worktreeId });
  await authorize(context.app.db, context.actor, "work", workplace.projectId);
  const scanned = await scannedAt(context.app, workplace, { bases, askerIds: [context.actor.userId] });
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
