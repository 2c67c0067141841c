import { existsSync } from "node:fs";
import { renamesIn } from "@/connector/repositories/branch";
import { type Checkout, findCheckout } from "@/connector/repositories/checkout";
import type { Client } from "@/connector/repositories/client";
import { stateFolderOf } from "@/connector/repositories/connection";
import type { Place } from "@/connector/repositories/git";
import { machineOf } from "@/connector/repositories/machine";
import type { TaskSummary } from "@/lib/tasks/task";
import {
  type Branch,
  branchesOf,
  commitsMadeIn,
  defaultBranchOf,
  isAncestor,
  isCommittedSince,
  reflogOf,
} from "./branches";
import { isMergedInto } from "./merged";

interface Report {
  commit?: string;
  fate?: "merged" | "gone";
}

type Tracked = Awaited<ReturnType<typeof listTasks>>[number];

const MAX_RENAMES_SENT = 500;
const MAX_COMMITS_TRIED = 3;
const PULLING = ["merge", "pull", "rebase", "reset"];
/** For how long after a task's last change its commits are looked for in the default branch. */
const LOOKED_FOR_MS = 30 * 24 * 3_600_000;

function cloneOf(checkout: Checkout) {
  const { machine, repository, identity } = checkout.target;
  return { machine, repository, identity, formerMachines: machineOf(stateFolderOf(checkout)).formerNames };
}

async function listTasks(client: Client, checkout: Checkout) {
  const tasks = await client.task.ofCheckout.query(cloneOf(checkout));
  // Two clones on one machine can have the same name.
  return tasks.filter(
    ({ target, isInOtherRepository }) =>
      target &&
      (existsSync(target.worktree)
        ? findCheckout(target.worktree)?.commonDir === checkout.commonDir
        : !isInOtherRepository),
  );
}

/** The open tasks that were planned in this clone, newest first, with their branches' current names. */
async function tasksOf(client: Client, checkout: Checkout) {
  const tasks = await listTasks(client, checkout);
  const oldest = tasks.at(-1);
  const renames = oldest ? (await renamesIn(checkout, oldest.createdAt)).slice(-MAX_RENAMES_SENT) : [];
  if (renames.length === 0) return tasks;
  await client.task.reportBranches.mutate({ ...cloneOf(checkout), renames, reports: tasks.map(({ id }) => ({ id })) });
  return listTasks(client, checkout);
}

/** Everybody commits to the default branch, so a commit counts for the task only if it replaces the assured one. */
async function onDefaultBranch(place: Place, task: TaskSummary, { commit }: Branch): Promise<Report> {
  return task.commit && task.commit !== commit && !(await isAncestor(place, task.commit, commit)) ? { commit } : {};
}

/** The latest of the task's commits that the default branch has, if any. */
async function mergedCommitOf(
  place: Place,
  { createdAt, updatedAt, workCommits = [] }: Tracked,
  trunk: string[],
  more: string[],
) {
  const known = Date.parse(updatedAt) > Date.now() - LOOKED_FOR_MS ? [...more, ...workCommits] : [];
  for (const commit of new Set(known))
    if ((await isCommittedSince(place, commit, createdAt)) && (await isMergedInto(place, commit, trunk))) return commit;
}

async function onOwnBranch(
  place: Place,
  task: Tracked,
  name: string,
  branch: Branch,
  trunk: string[],
  isNewest: boolean,
): Promise<Report> {
  const reflog = await reflogOf(place, name);
  const made = commitsMadeIn(reflog, task.createdAt).slice(0, MAX_COMMITS_TRIED);
  // Such a tip is somebody else's work, and would make the task read as merged once its branch is deleted.
  const hasOnlyPulled =
    made.length === 0 && branch.contained && !task.evidence && PULLING.includes(reflog[0]?.action ?? "");
  // The tip may come of a rebase, or of pulling the default branch after the merge.
  const tips = made.length > 0 ? (branch.contained ? [...made, branch.commit] : [branch.commit, ...made]) : [];
  const merged = await mergedCommitOf(place, task, trunk, tips);
  // Commits after a merge are not the task's, and nor are the default branch's own.
  const isSettled =
    merged && task.commit && branch.contained && task.doneAt && (await isAncestor(place, task.commit, branch.commit));
  const commit = isSettled || (hasOnlyPulled && !merged) ? task.commit : (merged ?? branch.commit);
  const report = isNewest && task.approval && commit && task.commit !== commit ? { commit } : {};
  return { ...report, ...((merged || branch.upstreamGone) && { fate: merged ? "merged" : "gone" }) };
}

/** The task's commits tell a branch that was deleted after its merge from one that was given up. */
async function onGoneBranch(place: Place, task: Tracked, trunk: string[]): Promise<Report> {
  const commit = await mergedCommitOf(place, task, trunk, task.commit ? [task.commit] : []);
  return commit ? { fate: "merged", ...(!task.commit && { commit }) } : { fate: "gone" };
}

/** A branch with no commit yet has no ref either. */
const isCheckedOut = (worktree: string, name: string) =>
  existsSync(worktree) && findCheckout(worktree)?.branch === name;

/** Tells the server of new commits on its tasks' branches, and of branches that are merged or gone. */
export async function syncTasks(client: Client, checkout: Checkout) {
  const tasks = await tasksOf(client, checkout);
  if (tasks.length === 0) return [];
  const trunk = await defaultBranchOf(checkout);
  const branches = await branchesOf(checkout, trunk.refs);
  const seen = new Set<string>();
  const reports: (Report & { id: string })[] = [];
  for (const task of tasks) {
    const { branch, worktree = "" } = task.target ?? {};
    const name = task.movedTo ?? branch;
    if (!name) continue;
    const found = branches.get(name);
    let report: Report;
    if (!found) report = isCheckedOut(worktree, name) ? {} : await onGoneBranch(checkout, task, trunk.refs);
    else if (name === trunk.name) report = seen.has(name) ? {} : await onDefaultBranch(checkout, task, found);
    else report = await onOwnBranch(checkout, task, name, found, trunk.refs, !seen.has(name));
    seen.add(name);
    const stays = task.doneAt ? report.fate !== "merged" : task.review || task.restored;
    if (stays) report = { commit: report.commit };
    if (report.commit || report.fate) reports.push({ id: task.id, ...report });
  }
  if (reports.length > 0) await client.task.reportBranches.mutate({ ...cloneOf(checkout), reports });
  return reports;
}

/** This worktree's current task. A task planned on the default branch still counts after switching to a new branch. */
export async function currentTask(client: Client, checkout: Checkout): Promise<TaskSummary | null> {
  const tasks = await tasksOf(client, checkout);
  const { branch, worktree } = checkout;
  const onBranch = tasks.find(({ target, movedTo }) =>
    movedTo ? movedTo === branch : target?.branch === branch && (branch || target.worktree === worktree),
  );
  if (onBranch) return onBranch;
  const trunk = await defaultBranchOf(checkout);
  const planned = tasks.find(
    ({ target, movedTo }) => !movedTo && target?.worktree === worktree && target.branch === trunk.name,
  );
  return planned && !planned.doneAt ? planned : null;
}

export async function currentTaskId(client: Client, checkout: Checkout): Promise<string> {
  const task = await currentTask(client, checkout);
  if (task) return task.id;
  throw new Error("No open task was planned on this branch. Give a task's id; `countersign task list` shows them.");
}
