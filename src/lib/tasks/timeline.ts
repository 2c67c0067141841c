import { metadataOf, type StoredEvent } from "@/lib/platform/events/chain";
import type { ContentReader, EventActor } from "@/lib/platform/events/decider";
import { andList } from "@/lib/platform/text/english";
import type { Status } from "@/lib/platform/workflow/lifecycle";
import type { ReviewState } from "@/lib/reviews/review";
import type { TaskGateDecision } from "@/lib/state-files/devflow/schema";
import { STATUS_LABELS } from "./board";
import type { Cause, Moved, ResultJudged, Step, TaskEvent } from "./events";
import { evolve, repeatsResult } from "./evolve";
import { WRITE_BACKS } from "./mirror";
import { ARCHIVALS, type RunResult, type Task } from "./task";

export interface TimelineEntry {
  /** Pass it to `task.get` for the task as it stood after this event. */
  position: number;
  at: string;
  actor: EventActor;
  type: TaskEvent["type"];
  /** What the actor did, shown after their name: "approved the plan". */
  summary: string;
  /** The status after it. */
  status: Status;
  /** Their own words, such as a reason. */
  text?: string;
  steps?: Step[];
  /** A move that nobody made, which only keeps the history valid for Dev Flow. */
  isImplied?: true;
  reviewId?: string;
  assigneeId?: string | null;
  receipt?: TaskGateDecision;
  run?: { commit: string; passed: boolean; results: RunResult[] };
}

type Details = Omit<TimelineEntry, "position" | "at" | "actor" | "type" | "status">;

const CAUSES: Record<Exclude<Cause, "request" | "plan">, string> = {
  approved: "approved the plan",
  change_requested: "requested changes",
  rejected: "rejected the plan",
  withdrawn: "withdrew the review",
  detached: "moved its plan to another task",
  approved_in_terminal: "approved the plan in the terminal, which is not a team approval",
  answered: "answered",
  declined: "gave no usable answer",
  contract_changed: "changed the contract, which cancels its review and approval",
  assurance: "began assurance",
  resumed: "resumed the task",
};

const RESULT_ACTS: Record<ReviewState, string> = {
  pending: "submitted a result",
  approved: "accepted the result",
  change_requested: "requested changes to the result",
  rejected: "rejected the result",
  withdrawn: "withdrew the result",
};

const REQUESTS: Partial<Record<Status, string>> = {
  blocked: "blocked the task",
  cancelled: "cancelled the task",
  failed: "marked the task as failed",
};

function summaryOfMove({ cause }: Moved, before: Task | null, { status }: Task): string {
  if (cause === "plan") return status === "planning" ? "moved the task to planning" : "asked for approval";
  if (cause !== "request") return CAUSES[cause];
  return REQUESTS[status] ?? (before?.resumeTo ? CAUSES.resumed : `moved the task to ${STATUS_LABELS[status]}`);
}

function detailsOfResult(event: ResultJudged, before: Task | null, erasedIds: string[]): Details {
  const { id, state } = event.result;
  if (state !== "pending" && repeatsResult(before, event)) return { summary: "updated an earlier result" };
  if (state !== "withdrawn" || !erasedIds.includes(id)) return { summary: RESULT_ACTS[state], reviewId: id };
  const effect = before?.result?.state === "approved" ? "ended its acceptance" : "ended its review";
  return { summary: `erased the text of the result, which ${effect}`, reviewId: id };
}

const isImplied = ({ cause, review }: Moved) => cause === "assurance" || (cause === "plan" && !review);

const EDITED = { titleRef: "title", descriptionRef: "description", risk: "risk" };
const SECTIONS = { designRef: "design", intakeRef: "intake", shapeRef: "shape" };
const named = (event: object, names: Record<string, string>) =>
  andList.format(Object.entries(names).flatMap(([field, name]) => (field in event ? [name] : [])));

function detailsOf(
  event: TaskEvent,
  before: Task | null,
  after: Task,
  read: ContentReader,
  erasedIds: string[],
): Details {
  switch (event.type) {
    case "task.created":
      return { summary: "opened the task" };
    case "task.imported":
      return { summary: `imported a Dev Flow state at revision ${event.revision}`, reviewId: event.review?.id };
    case "task.file_seen":
      return {
        summary: `reported that its Dev Flow file is ${event.condition === "sound" ? "valid" : event.condition}`,
      };
    case "task.stop_asked":
      return {
        summary: `asked for its file to be marked as ${event.to}`,
        text: read(event.reasonRef ?? null) ?? undefined,
      };
    case "task.written_back":
      return { summary: `reported that the decision ${WRITE_BACKS[event.outcome]}` };
    case "task.edited":
      return { summary: `changed the ${named(event, EDITED)}` };
    case "task.sections_set":
      return { summary: `updated the ${named(event, SECTIONS)} state` };
    case "task.assigned":
      return { summary: event.assigneeId ? "assigned the task" : "unassigned the task", assigneeId: event.assigneeId };
    case "task.planned":
      return {
        summary: `${event.isAttached ? "attached" : "made"} version ${event.plan.version} of a plan`,
        text: read(event.titleRef),
        reviewId: event.plan.id,
      };
    case "task.moved":
      return {
        summary: summaryOfMove(event, before, after),
        steps: event.steps,
        ...(isImplied(event) && { isImplied: true }),
        text: read(event.reasonRef ?? null) ?? undefined,
        reviewId: (event.review ?? before?.review)?.id,
        receipt: read<TaskGateDecision>(event.gateRef ?? null) ?? undefined,
      };
    case "task.recorded":
      return {
        summary: `recorded ${event.entry}`,
        text: read<{ ref: string }[]>(event.referencesRef)
          .map(({ ref }) => ref)
          .join(", "),
      };
    case "task.assured": {
      const { commit, passed } = event;
      const summary = `ran the acceptance commands, which ${passed ? "passed" : "failed"}`;
      return { summary, run: { commit, passed, results: read<RunResult[]>(event.runRef) } };
    }
    case "task.result_judged":
      return detailsOfResult(event, before, erasedIds);
    case "task.checked":
      return {
        summary: `ran countersign check on ${event.commit.slice(0, 7)}, which ${event.passed ? "passed" : "failed"}`,
      };
    case "task.commented":
      return { summary: "commented", text: read(event.bodyRef) };
    case "task.reopened":
      return { summary: "reopened the task" };
    case "task.branch_renamed":
      return { summary: "reported a new name for its branch" };
    case "task.commit_seen":
      return {
        summary: `reported commit ${event.commit.slice(0, 7)}${before?.doneAt && !after.doneAt ? ", which is not verified" : ""}`,
      };
    case "task.archived":
      if (event.reason === "merged") return { summary: "reported that its branch was merged" };
      if (event.reason === "duplicate") return { summary: "archived the task as a duplicate" };
      return {
        summary: after.doneAt ? "archived the task" : "archived the task as unverified",
        text: event.reason === "manual" ? undefined : ARCHIVALS[event.reason],
      };
    case "task.restored":
      return { summary: "restored the task" };
  }
}

/** The content that `timelineOf` reads. An imported state can be large, and is not among it. */
export const timelineRefsOf = ({ data }: StoredEvent<TaskEvent>) =>
  Object.entries(data).flatMap(([field, ref]) =>
    /^(title|reason|gate|references|run|body)Ref$/.test(field) ? [ref as string] : [],
  );

/** Oldest first. `erasedIds` are the reviews that an erasure withdrew. */
export function timelineOf(
  events: StoredEvent<TaskEvent>[],
  read: ContentReader,
  erasedIds: string[] = [],
): TimelineEntry[] {
  let task: Task | null = null;
  return events.map((stored) => {
    const { position, at, actor, data } = stored;
    const before = task;
    task = evolve(before, data, metadataOf(stored));
    return {
      position,
      at,
      actor,
      type: data.type,
      status: task.status,
      ...detailsOf(data, before, task, read, erasedIds),
    };
  });
}

/** The statuses that the task stayed in, without those that one write only passed through. */
export const routeOf = (timeline: Pick<TimelineEntry, "at" | "status">[]) =>
  timeline
    .filter(({ at }, index) => at !== timeline[index + 1]?.at)
    .map(({ status }) => status)
    .filter((status, index, statuses) => status !== statuses[index - 1]);
