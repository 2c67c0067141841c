import { z } from "zod";
import { groupsOf } from "@/lib/identity/projects/repositories";
import { removeCredentials } from "@/lib/platform/credentials/remove";
import { commitField, filledTextField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import { Refusal } from "@/lib/platform/refusal";
import { branchKeyOf } from "@/lib/repositories/renames";
import type { Target } from "@/lib/repositories/target";
import { kindsWith } from "@/lib/reviews/kinds/traits";
import { currentVersion, isDecided, type Review, type Version } from "@/lib/reviews/review";
import { sourceFields, sourceKeysOf } from "@/lib/reviews/source";
import { standingOf } from "@/lib/tasks/approval";
import { type Approval, checkBranch } from "@/lib/tasks/footprint/check";
import { EXEMPTION, type ExemptionContent, isExemption } from "@/lib/tasks/footprint/exemption-kind";
import { branchField, changedFilesField } from "@/lib/tasks/footprint/footprint";
import { write } from "@/server/identity/auth/write";
import { namesIn, readProject } from "@/server/identity/projects/present";
import { readableProjectId } from "@/server/identity/projects/scope";
import type { AgentActor } from "@/server/platform/actor";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import { loadContent } from "@/server/platform/events/contents";
import { identifyTarget } from "@/server/repositories/identify";
import { presentRepositories } from "@/server/repositories/repositories";
import { reviews } from "@/server/reviews/areas";
import { latestReview } from "@/server/reviews/find";
import { addProposal, reviewUrl } from "@/server/reviews/propose";
import { branchKeysIn, isInScope, relativesOf, type Scope, scopeOf } from "@/server/reviews/scope";
import { footprints, tasks } from "../areas";
import { approvedPlanOf } from "./approved-plan";

const MAX_REVIEWS = 100;

const branchInput = z.object({ branch: branchField, commit: commitField, files: changedFilesField });
export const checkInput = branchInput.extend({
  base: branchField,
  accounts: z.array(z.string().max(200)).max(5),
  target: sourceFields.target,
});
export const exemptionInput = branchInput.extend({
  reason: filledTextField("The reason", LIMITS.label),
  target: sourceFields.target.unwrap(),
});
type Input = z.infer<typeof checkInput>;

type Found = Approval & Pick<Version, "digest" | "targetRef"> & { id: string };

const approvalOf = (kind: Approval["kind"], { id }: Review, version: Version, paths: string[]): Found => ({
  ...version,
  id,
  kind,
  paths,
});

async function reviewsOn(db: Db, { projectId, own }: Scope, branch: string) {
  const where = {
    projectId,
    branchKey: { in: branchKeysIn(own, branch) },
    kind: { in: kindsWith("approvesWork") },
  };
  const rows = await db.review.findMany({
    where,
    orderBy: { position: "desc" },
    take: MAX_REVIEWS,
    select: ROW_FIELDS,
  });
  return rows.map((row) => typedRow(reviews, row).snapshot);
}

/** The condition must match an index exactly. */
const tasksRenamedTo = (db: Db, projectId: string, branchKey: string) =>
  db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Task" WHERE "projectId" = ${projectId} AND snapshot ->> 'renamedToKey' = ${branchKey}`;

/** Plans made on the branch, and plans made on its base, or on no branch, whose work then moved to it. */
async function plansFor(db: Db, scope: Scope, { branch, base }: Input, onBranch: Review[]): Promise<Found[]> {
  const { projectId, own } = scope;
  const branchKey = branchKeyOf(branch);
  const planned = [
    ...onBranch.flatMap(({ taskId }) => taskId ?? []),
    ...(await tasksRenamedTo(db, projectId, branchKey)).map(({ id }) => id),
  ];
  const where = { projectId, OR: [{ movedToKey: branchKey }, { id: { in: planned } }] };
  const rows = await db.footprint.findMany({ where, select: ROW_FIELDS });
  const reported = new Map(rows.map((row) => [row.id, typedRow(footprints, row).snapshot]));
  const ids = [...planned, ...reported.keys()];
  const found: Found[] = [];
  for (const row of await db.task.findMany({ where: { projectId, id: { in: ids } }, select: ROW_FIELDS })) {
    const task = typedRow(tasks, row).snapshot;
    const plan = standingOf(task) === "in_force" && (await approvedPlanOf(db, task));
    if (!plan) continue;
    const footprint = reported.get(task.id);
    const origin = task.renamedToKey ?? plan.review.branchKey;
    const isFrom = (name: string) => origin !== null && branchKeysIn(own, name).includes(origin);
    const isForBranch = isFrom(branch) || (footprint?.movedToKey === branchKey && (origin === null || isFrom(base)));
    if (isForBranch && (await isInScope(db, scope, plan.review, [branch, base], footprint?.repositoryId)))
      found.push(approvalOf("plan", plan.review, plan.version, plan.paths));
  }
  return found;
}

async function exemptionsFor(db: Db, projectId: string, { commit, files }: Input, onBranch: Review[]) {
  const found: Found[] = [];
  for (const review of onBranch.filter((each) => isExemption(each) && each.state === "approved")) {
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

/** What is approved for the branch in the scope's repository, and its exemptions and pending reviews there. */
async function reviewsFor(db: Db, scope: Scope, input: Input) {
  const named = await reviewsOn(db, scope, input.branch);
  const onBranch: Review[] = [];
  for (const review of named.filter((each) => isExemption(each) || each.state === "pending")) {
    if (await isInScope(db, scope, review, [input.branch])) onBranch.push(review);
  }
  const approvals = [
    ...(await plansFor(db, scope, input, named)),
    ...(await exemptionsFor(db, scope.projectId, input, onBranch)),
  ];
  return { approvals, onBranch };
}

/** The member's latest request to exempt this commit, if it has been decided. */
async function decidedExemption({ app, actor }: Context<AgentActor>, commit: string, onBranch: Review[]) {
  for (const review of onBranch.filter((each) => isExemption(each) && each.ownerId === actor.userId)) {
    const { erased, contentRef, digest } = currentVersion(review);
    if (erased || (await loadContent<ExemptionContent>(app.db, actor.projectId, contentRef)).commit !== commit)
      continue;
    return isDecided(review.state) ? { id: review.id, digest } : null;
  }
  return null;
}

/** The repositories that may be this one under another identity, and have an approval for a branch of this name. */
async function approvedElsewhere(db: Db, scope: Scope, input: Input) {
  const own = relativesOf(scope);
  if (own.length === 0) return [];
  const { approvals } = await reviewsFor(db, { ...scope, own }, input);
  const ids = new Set<string | undefined>();
  for (const { targetRef } of approvals) {
    if (targetRef) ids.add((await loadContent<Target>(db, scope.projectId, targetRef)).repositoryId);
  }
  const repositories = await presentRepositories(db, scope.projectId, scope.known);
  return repositories
    .filter((each) => each.ids.some((id) => ids.has(id)))
    .map(({ name, remote }) => ({ name, remote }));
}

export async function check(context: Context<AgentActor>, input: Input) {
  const { db } = context.app;
  const projectId = await readableProjectId(context, {});
  const { policy, repositories = [] } = await readProject(db, projectId);
  const scope = await scopeOf(context, repositories, input.target);
  const { approvals, onBranch } = await reviewsFor(db, scope, input);
  const { unmetRules, ...verdict } = checkBranch(policy, { ...input, approvals });
  const elsewhere = verdict.basis ? [] : await approvedElsewhere(db, scope, input);
  const isAmbiguous = !scope.clone && groupsOf(scope.known).length > 1;
  if (isAmbiguous && approvals.length + elsewhere.length > 0) {
    throw new Refusal(
      "conflict",
      "This project has several repositories, and this call does not say which it is in. Upgrade the countersign command.",
    );
  }
  const nameOf = await namesIn(db, projectId);
  const linkTo = ({ id }: { id: string }) => ({ id, url: reviewUrl(context.origin, id) });
  return {
    ...verdict,
    unmetRules: unmetRules.map(({ approverIds, ...rule }) => ({ ...rule, approvers: approverIds.map(nameOf) })),
    approved: approvals.map(({ id, kind, digest }) => ({ ...linkTo({ id }), kind, digest })),
    pending: onBranch.filter(({ state }) => state === "pending").map(linkTo),
    decidedExemption: await decidedExemption(context, input.commit, onBranch),
    elsewhere,
  };
}

/** Anybody's token may ask. Only people decide, under the policy and the rules for these files. */
export function requestExemption(context: Context<AgentActor>, { target, ...sent }: z.infer<typeof exemptionInput>) {
  const { projectId, userId: ownerId } = context.actor;
  const { branch } = sent;
  const content = removeCredentials(sent);
  return write(context, "propose", projectId, async (transaction) => {
    const proposal = {
      kind: EXEMPTION,
      content,
      target: await identifyTarget(transaction, { ...target, branch }),
    };
    const { branchKey } = sourceKeysOf(ownerId, proposal);
    const where = { projectId, ownerId, kind: EXEMPTION, state: "pending", branchKey };
    const { id } = await addProposal(transaction, proposal, await latestReview(transaction.db, where));
    return { id, url: reviewUrl(context.origin, id) };
  });
}
