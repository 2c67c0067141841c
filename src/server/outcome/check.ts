import { z } from "zod";
import { removeCredentials } from "@/lib/credentials/remove";
import { commitField, filledTextField } from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import { type Approval, checkBranch } from "@/lib/outcome/check";
import { branchField, changedFilesField } from "@/lib/outcome/footprint";
import type { ExemptionContent } from "@/lib/review/kinds/exemption";
import { currentVersion, type Review, type Version } from "@/lib/review/review";
import { branchKeyOf, sourceFields } from "@/lib/review/source";
import { isTerminal } from "@/lib/workflow/lifecycle";
import type { Context } from "../app";
import type { AgentActor } from "../auth/actor";
import type { Db } from "../db/client";
import { ROW_FIELDS, reviews, tasks, typedRow } from "../events/areas";
import { loadContent } from "../events/contents";
import { write } from "../events/write";
import { namesIn, readProject } from "../project/present";
import { readableProjectId } from "../project/scope";
import { latestReview } from "../review/find";
import { addProposal, reviewUrl } from "../review/propose";
import { approvedPlanOf } from "./approved-plan";

const MOST_REVIEWS = 100;

const branchInput = z.object({ branch: branchField, commit: commitField, files: changedFilesField });
export const checkInput = branchInput.extend({ base: branchField, accounts: z.array(z.string().max(200)).max(5) });
export const exemptionInput = branchInput.extend({
  reason: filledTextField("The reason", LIMITS.label),
  target: sourceFields.target.unwrap(),
});
type Input = z.infer<typeof checkInput>;

type Found = Approval & { id: string; digest: string };

const approvalOf = (kind: Approval["kind"], { id }: Review, version: Version, paths: string[]): Found => ({
  ...version,
  id,
  kind,
  paths,
});

async function reviewsOn(db: Db, projectId: string, branchKey: string) {
  const where = { projectId, branchKey, kind: { in: ["plan", "contract", "exemption"] } };
  const rows = await db.review.findMany({
    where,
    orderBy: { position: "desc" },
    take: MOST_REVIEWS,
    select: ROW_FIELDS,
  });
  return rows.map((row) => typedRow(reviews, row).snapshot);
}

/** Plans made on the branch, and plans made on its base, or on no branch, whose work then moved to it. */
async function plansFor(db: Db, projectId: string, { branch, base }: Input, onBranch: Review[]): Promise<Found[]> {
  const branchKey = branchKeyOf(branch);
  const movedRows = await db.footprint.findMany({ where: { projectId, movedToKey: branchKey }, select: { id: true } });
  const moved = movedRows.map(({ id }) => id);
  const ids = [...moved, ...onBranch.flatMap(({ taskId }) => taskId ?? [])];
  const found: Found[] = [];
  for (const row of await db.task.findMany({ where: { projectId, id: { in: ids } }, select: ROW_FIELDS })) {
    const task = typedRow(tasks, row).snapshot;
    // Once a branch is merged, another of the same name is other work.
    const plan = !isTerminal(task.status) && task.archival?.reason !== "merged" && (await approvedPlanOf(db, task));
    const origins = moved.includes(task.id) ? [branchKey, branchKeyOf(base), null] : [branchKey];
    if (plan && origins.includes(plan.review.branchKey))
      found.push(approvalOf("plan", plan.review, plan.version, plan.paths));
  }
  return found;
}

async function exemptionsFor(db: Db, projectId: string, { commit, files }: Input, onBranch: Review[]) {
  const found: Found[] = [];
  for (const review of onBranch.filter(({ kind, state }) => kind === "exemption" && state === "approved")) {
    const version = currentVersion(review);
    if (version.erased) continue;
    const content = await loadContent<ExemptionContent>(db, projectId, version.contentRef);
    const shown = new Set(content.files.map(({ path }) => path));
    if (content.commit === commit && files.every(({ path }) => shown.has(path))) {
      found.push(approvalOf("exemption", review, version, [...shown]));
    }
  }
  return found;
}

export async function check(context: Context<AgentActor>, input: Input) {
  const { db } = context.app;
  const projectId = await readableProjectId(context, {});
  const onBranch = await reviewsOn(db, projectId, branchKeyOf(input.branch));
  const approvals = [
    ...(await plansFor(db, projectId, input, onBranch)),
    ...(await exemptionsFor(db, projectId, input, onBranch)),
  ];
  const { unmetRules, ...verdict } = checkBranch((await readProject(db, projectId)).policy, { ...input, approvals });
  const nameOf = await namesIn(db, projectId);
  const linkTo = ({ id }: { id: string }) => ({ id, url: reviewUrl(context.origin, id) });
  return {
    ...verdict,
    unmetRules: unmetRules.map(({ approverIds, ...rule }) => ({ ...rule, approvers: approverIds.map(nameOf) })),
    approved: approvals.map(({ id, kind, digest }) => ({ ...linkTo({ id }), kind, digest })),
    pending: onBranch.filter(({ state }) => state === "pending").map(linkTo),
  };
}

/** Anybody's token may ask. Only people decide, under the policy and the rules for these very files. */
export function requestExemption(context: Context<AgentActor>, { target, ...sent }: z.infer<typeof exemptionInput>) {
  const { projectId, userId: ownerId } = context.actor;
  const { branch } = sent;
  const content = removeCredentials(sent);
  return write(context, "propose", projectId, async (transaction) => {
    const where = { projectId, ownerId, kind: "exemption", state: "pending", branchKey: branchKeyOf(branch) };
    const proposal = { kind: "exemption" as const, content, target: { ...target, branch } };
    const { id } = await addProposal(transaction, proposal, await latestReview(transaction.db, where));
    return { id, url: reviewUrl(context.origin, id) };
  });
}
