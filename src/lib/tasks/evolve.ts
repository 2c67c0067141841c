import { existing, type Metadata } from "@/lib/platform/events/decider";
import { highestRisk } from "@/lib/platform/validation/risk";
import { isWaiting, needsShape, type Status } from "@/lib/platform/workflow/lifecycle";
import type { Assured, FileSeen, Imported, Moved, Planned, ResultJudged, TaskEvent } from "./events";
import { isMirrored } from "./mirror";
import { isFinished, type Place, standingStatus, type Task } from "./task";

const MAX_CHART_ENTRIES = 20;

/** The first entry stays, since a task's work is counted from its first approval. */
const withRounds = (entries: Task["approvals"], at: string, changeRequests: number) =>
  [...entries, { at, rounds: changeRequests + 1 }].toSpliced(1, Math.max(0, entries.length + 1 - MAX_CHART_ENTRIES));

const UNASSURED = { assuranceRef: null, runRef: null, evidence: null, doneAt: null };
const UNAPPROVED = { ...UNASSURED, approval: null, receiptRef: null };

const blank = ({ id, at, actor }: Metadata): Task => ({
  id,
  ownerId: actor.userId,
  assigneeId: null,
  status: "new",
  revision: 0,
  edition: 0,
  risk: "low",
  leastRisk: "low",
  resumeTo: null,
  review: null,
  planState: null,
  commit: null,
  archival: null,
  restored: false,
  waitingSince: null,
  waitedMs: 0,
  createdAt: at,
  updatedAt: at,
  titleRef: "",
  titledByPlan: false,
  descriptionRef: null,
  reasonRef: null,
  targetRef: null,
  checkoutKey: null,
  designRef: null,
  intakeRef: null,
  shapeRef: null,
  plan: null,
  contractDigest: null,
  hasShape: false,
  importKey: null,
  importedRef: null,
  ...UNAPPROVED,
  waits: [],
  approvals: [],
  changeRequests: 0,
});

/** The task after one of an event's transitions. */
export function stepped(task: Task, to: Status, { resumeTo, reasonRef, contractDigest }: Moved): Task {
  const next = {
    ...task,
    ...((to === "intaking" || to === "discovering" || to === "planning") && UNAPPROVED),
    ...(to === "awaiting_shape_decision" && UNASSURED),
    status: to,
    revision: task.revision + 1,
    resumeTo: (to === "blocked" && resumeTo) || null,
    reasonRef: reasonRef ?? null,
    hasShape: task.hasShape || needsShape(to),
    contractDigest: (to === "awaiting_approval" && contractDigest) || task.contractDigest,
  };
  if (standingStatus(next) === standingStatus(task)) return next;
  return { ...next, review: null, planState: task.planState === "pending" ? "withdrawn" : task.planState };
}

function effectOfMove(task: Task, { cause, gateRef }: Moved, at: string): Partial<Task> {
  if (cause === "approved") {
    const approvals = withRounds(task.approvals, at, task.changeRequests);
    const approval = { at, review: task.review };
    return { planState: cause, approval, receiptRef: gateRef ?? null, approvals, changeRequests: 0 };
  }
  if (cause === "detached") return { plan: null, planState: null, contractDigest: null, leastRisk: "low" };
  if (cause === "change_requested") return { planState: cause, changeRequests: task.changeRequests + 1 };
  return cause === "rejected" || cause === "approved_in_terminal" ? { planState: cause } : {};
}

function moved(task: Task, event: Moved, at: string): Task {
  const next = event.steps.reduce((current, { to }) => stepped(current, to, event), task);
  const isAtTaskGate = next.status === "awaiting_approval";
  const awaited = event.review && {
    review: event.review,
    planState: isAtTaskGate ? ("pending" as const) : next.planState,
  };
  return { ...next, ...effectOfMove(task, event, at), ...awaited, ...pendingWriteBack(task, event) };
}

function pendingWriteBack(task: Task, { gateRef }: Moved): Partial<Task> {
  const { mirror, review } = task;
  return isMirrored(task) && mirror && review && gateRef
    ? { writeBack: "due", mirror: { ...mirror, decided: { review, gateRef } } }
    : {};
}

function fileSeen(task: Task, { checkoutId, condition, fileRef }: FileSeen, at: string): Task {
  const seen = { ...task, file: condition, mirror: { ...task.mirror, checkoutId, fileRef } };
  return condition === "gone" && !isFinished(task)
    ? { ...seen, review: null, archival: { at, reason: "removed" } }
    : seen;
}

const placeOf = ({ targetRef, checkoutKey }: Place) => targetRef && { targetRef, checkoutKey };

function imported(task: Task, event: Imported, at: string): Task {
  const { type, historyRef, succeeded, targetRef, checkoutKey, ...fields } = event;
  // A file that repeats the team's own receipt does not make it an imported one.
  const approval =
    event.receiptRef === task.receiptRef ? task.approval : event.receiptRef ? { at, review: null } : null;
  const derived = { plan: null, planState: null, archival: null, hasShape: event.shapeRef !== null, approval };
  // A failed write-back is shown only until the task's next revision.
  const { writeBack, ...rest } = task;
  const isObsolete = (writeBack === "overtaken" || writeBack === "lost") && event.revision !== task.revision;
  return {
    ...(isObsolete ? rest : task),
    ...UNASSURED,
    ...fields,
    ...placeOf(event),
    ...derived,
    doneAt: succeeded ? at : null,
  };
}

const planned = ({ renamedToKey: _, ...task }: Task, event: Planned): Task => ({
  ...task,
  ...UNAPPROVED,
  ...placeOf(event),
  plan: event.plan,
  assigneeId: event.assigneeId,
  titleRef: task.titledByPlan ? event.titleRef : task.titleRef,
  leastRisk: event.leastRisk,
  risk: highestRisk([task.risk, event.leastRisk]),
});

const completes = (evidence: Task["evidence"], commit: string | null) =>
  evidence?.passed && !evidence.awaitsResult && evidence.commit === commit;

function assured(task: Task, event: Assured, at: string): Task {
  const { commit, passed, runRef, changesRef, awaitsResult } = event;
  const evidence = { at, commit, passed, ...(awaitsResult && { awaitsResult }) };
  const verified = { evidence, doneAt: completes(evidence, commit) ? at : null, ...(changesRef && { changesRef }) };
  return { ...task, ...placeOf(event), ...verified, commit, runRef, assuranceRef: null };
}

/** A change to an earlier result repeats the state of the latest. */
export const repeatsResult = (task: Task | null, { result }: ResultJudged) =>
  task?.result?.id === result.id && task.result.state === result.state;

function roundsOfResult(task: Task, event: ResultJudged, at: string): Partial<Task> {
  const { acceptances = [], resultChangeRequests = 0 } = task;
  const state = repeatsResult(task, event) ? undefined : event.result.state;
  if (state === "change_requested") return { resultChangeRequests: resultChangeRequests + 1 };
  if (state !== "approved") return {};
  return { acceptances: withRounds(acceptances, at, resultChangeRequests), resultChangeRequests: 0 };
}

function judged(task: Task, { result, awaitsResult }: ResultJudged, at: string): Task {
  if (!task.evidence) return { ...task, result };
  const { awaitsResult: _, ...run } = task.evidence;
  const evidence = { ...run, ...(awaitsResult && { awaitsResult }) };
  return { ...task, result, evidence, doneAt: completes(evidence, task.commit) ? (task.doneAt ?? at) : null };
}

function applied(task: Task, event: TaskEvent, at: string): Task {
  switch (event.type) {
    case "task.created":
    case "task.assigned": {
      const { type, ...fields } = event;
      return { ...task, ...fields };
    }
    case "task.edited": {
      const { type, ...fields } = event;
      return { ...task, ...fields, edition: task.edition + 1, titledByPlan: task.titledByPlan && !event.titleRef };
    }
    case "task.sections_set": {
      const { type, contractChanged, ...sections } = event;
      const voided = contractChanged && { ...UNAPPROVED, plan: null };
      return {
        ...task,
        ...sections,
        ...voided,
        edition: task.edition + 1,
        hasShape: task.hasShape || !!event.shapeRef,
      };
    }
    case "task.imported":
      return imported(task, event, at);
    case "task.file_seen":
      return fileSeen(task, event, at);
    case "task.stop_asked": {
      const { type, ...stop } = event;
      const decided = { ...stop, stateRevision: task.revision, decidedAt: at };
      return { ...task, writeBack: "due", mirror: { ...existing(task.mirror ?? null), decided } };
    }
    case "task.written_back":
      return { ...task, writeBack: event.outcome };
    case "task.moved":
      return moved(task, event, at);
    case "task.planned":
      return planned(task, event);
    case "task.assured":
      return assured(task, event, at);
    case "task.result_judged":
      return { ...judged(task, event, at), ...roundsOfResult(task, event, at) };
    case "task.checked": {
      const { commit, passed, pullRequestRef } = event;
      const { evidence } = task;
      const isHeld = event.awaitsResult && evidence?.commit === commit;
      const held = isHeld && { evidence: { ...evidence, awaitsResult: true as const }, doneAt: null };
      return { ...task, ...held, checked: { at, commit, passed }, ...(pullRequestRef && { pullRequestRef }) };
    }
    case "task.reopened":
      return { ...task, ...UNASSURED, archival: null, restored: task.restored || task.archival !== null };
    case "task.branch_renamed":
      return { ...task, targetRef: event.targetRef, renamedToKey: event.branchKey };
    case "task.commit_seen": {
      const { evidence } = task;
      const verified = completes(evidence, event.commit);
      return { ...task, commit: event.commit, doneAt: evidence ? (verified ? evidence.at : null) : task.doneAt };
    }
    case "task.archived":
      return { ...task, archival: { at, reason: event.reason } };
    case "task.restored":
      return { ...task, archival: null, restored: true };
    case "task.recorded":
    case "task.commented":
      return task;
  }
}

/** A pending result's new version continues its wait. */
function awaitedBy({ status, review, result }: Task): { id: string; version?: number } | null {
  if (isWaiting(status) && review) return review;
  return result?.state === "pending" ? result : null;
}

/** A pending plan's new version continues its wait. A blocked task that resumes only to take a decision begins none. */
const keepsWait = (before: Task, event: TaskEvent) =>
  event.type === "task.moved" &&
  (event.cause === "resumed" || (event.cause === "plan" && before.status === "awaiting_approval"));

function timed(before: Task, after: Task, event: TaskEvent, at: string): Partial<Task> {
  const [was, is] = [awaitedBy(before), awaitedBy(after)];
  if ((was?.id === is?.id && was?.version === is?.version) || keepsWait(before, event)) return {};
  if (!was) return { waitingSince: before.waitingSince ?? at };
  const waitingSince = is && at;
  if (!before.waitingSince) return { waitingSince };
  const ms = Math.max(0, Date.parse(at) - Date.parse(before.waitingSince));
  return {
    waitingSince,
    waitedMs: before.waitedMs + ms,
    waits: [...before.waits, { at, ms }].slice(-MAX_CHART_ENTRIES),
  };
}

export function evolve(task: Task | null, event: TaskEvent, metadata: Metadata): Task {
  const opens = event.type === "task.created" || event.type === "task.imported";
  const before = task ?? (opens ? blank(metadata) : existing<Task>(task));
  const after = applied(before, event, metadata.at);
  return { ...after, ...timed(before, after, event, metadata.at), updatedAt: metadata.at };
}
