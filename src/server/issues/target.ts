import { z } from "zod";
import { VCM_REPOSITORY } from "@/lib/issues/repository";
import { repositoryField } from "@/lib/issues/schema";
import { idField } from "@/lib/platform/fields";
import { readScan } from "@/server/harness/get";
import { projects } from "@/server/identity/areas";
import { authorize } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import { readProject } from "@/server/identity/projects/present";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { loadContents } from "@/server/platform/events/contents";

/** The version of VCM and the harness files, from the project's latest scan. A worktree with VCM is preferred. */
export async function harnessOf(db: Db, projectId: string, worktreeId?: string) {
  const scanned = { where: { projectId, summary: { not: null } }, omit: { summary: true } } as const;
  const worktrees = await db.worktree.findMany({ ...scanned, orderBy: { scannedAt: "desc" }, take: 10 });
  const chosen = worktrees.filter(({ id }) => id === worktreeId);
  const scans = await Promise.all((chosen.length > 0 ? chosen : worktrees).map((stamp) => readScan(db, stamp)));
  const withVcm = scans.find(({ summary }) => summary?.fixed?.installer === "vcm");
  return {
    isVcm: withVcm !== undefined,
    installer: (withVcm ?? scans.find(({ summary }) => summary?.fixed))?.summary?.fixed?.installer ?? null,
    vcmVersion: withVcm?.summary?.fixed?.version ?? null,
    paths: (withVcm ?? scans[0])?.files.map(({ path }) => path) ?? [],
  };
}

/** Where new drafts go: the owners' choice, or else VCM's repository in a project that uses VCM. */
export async function targetOf(db: Db, projectId: string, { isVcm }: { isVcm: boolean }) {
  const { feedbackTargetRef = null } = await readProject(db, projectId);
  const chosen = (await loadContents(db, projectId, [feedbackTargetRef]))(feedbackTargetRef);
  const usual = isVcm ? VCM_REPOSITORY : null;
  return { chosen, usual, repository: chosen ?? usual };
}

export async function showSettings({ app: { db }, actor }: Context, { projectId }: { projectId: string }) {
  await authorize(db, actor, "read", projectId);
  const harness = await harnessOf(db, projectId);
  return { ...(await targetOf(db, projectId, harness)), vcmVersion: harness.vcmVersion };
}

export const targetInput = z.object({ projectId: idField, repository: repositoryField.nullable() });

export const setTarget = (context: Context, { projectId, repository }: z.infer<typeof targetInput>) =>
  write(context, "administer", projectId, async (transaction) => {
    const repositoryRef = repository && transaction.put(repository);
    await transaction.execute(projects, projectId, { type: "setFeedbackTarget", repositoryRef });
  });
