import { metadataOf, type StoredEvent } from "@/lib/platform/events/chain";
import { type ContentReader, existing } from "@/lib/platform/events/decider";
import { appended, transitionOf, type Unnumbered } from "@/lib/state-files/devflow/history";
import type { Entry, History, State, TaskGateDecision } from "@/lib/state-files/devflow/schema";
import type { EntryType } from "@/lib/state-files/devflow/vocabulary";
import { bodyOf, evidenceIdOf } from "./body";
import type { Moved, TaskEvent } from "./events";
import { evolve, stepped } from "./evolve";
import type { RunResult, Task } from "./task";

type Reference = Entry["refs"][number];
type Note = [type: EntryType, ...refs: Reference[]];

const state = (field: string): Reference => ({ kind: "task", ref: `state:${field}` });

/** The entries that Dev Flow writes beside a move's transitions. */
function notesOfMove(before: Task, { cause, steps, review }: Moved): Note[] {
  const to = steps.at(-1)?.to;
  const decision = (id = ""): Reference => ({ kind: "decision", ref: `review:${id}` });
  if (to === "blocked") return [["task.blocked", state("resumeReason")]];
  if (steps[0]?.to === before.resumeTo) return [["task.resumed", state("resumeTo")]];
  if (review && to !== "awaiting_approval") {
    return [
      [to === "awaiting_profile_choice" ? "profile.choice_requested" : "design.question_recorded", decision(review.id)],
    ];
  }
  if (cause !== "answered") return [];
  const choseProfile = before.status === "awaiting_profile_choice";
  return [[choseProfile ? "profile.choice_recorded" : "design.answer_recorded", decision(before.review?.id)]];
}

function notesOf(before: Task | null, event: TaskEvent, read: ContentReader): Note[] {
  switch (event.type) {
    case "task.created":
      return [["task.created", state("taskId")]];
    case "task.moved":
      return notesOfMove(existing(before), event);
    case "task.planned":
      return [
        ["artifact.recorded", { kind: "artifact", ref: `review:${event.plan.id}`, fingerprint: event.plan.digest }],
      ];
    case "task.sections_set":
      return [
        event.shapeRef
          ? ["shape.checkpoint", state("shape")]
          : ["intake.checkpoint", state(event.intakeRef ? "intake" : "design")],
      ];
    case "task.recorded":
      return [[event.entry, ...read<Reference[]>(event.referencesRef)]];
    case "task.assured":
      return read<RunResult[]>(event.runRef).map((_result, index) => [
        "assurance.evidence_recorded",
        { kind: "evidence", ref: evidenceIdOf(index) },
        { kind: "git", ref: event.commit },
      ]);
    case "task.commit_seen":
      return before?.evidence && before.evidence.commit === before.commit
        ? [["assurance.evidence_invalidated", { kind: "git", ref: event.commit }]]
        : [];
    default:
      return [];
  }
}

function transitionsOf(before: Task, event: Moved, at: string, read: ContentReader): Unnumbered[] {
  const gateDecision = read<TaskGateDecision>(event.gateRef ?? null) ?? undefined;
  let task = before;
  return event.steps.map((step) => {
    const transition = transitionOf(bodyOf(task, read), { ...step, at, gateDecision });
    task = stepped(task, step.to, event);
    return transition;
  });
}

/**
 * A task's events as a V6 state. Fingerprints and guard records are worked out here, not when the task moves, which
 * keeps the log small and free of text. The same events always give the same state.
 */
export function exportState(events: StoredEvent<TaskEvent>[], read: ContentReader): State {
  let task: Task | null = null;
  let earlier: History = { history: [] };
  let entries: Unnumbered[] = [];
  for (const stored of events) {
    const { data, at } = stored;
    if (data.type === "task.imported") [earlier, entries] = [read<History>(data.historyRef), []];
    if (data.type === "task.moved") entries.push(...transitionsOf(existing(task), data, at, read));
    entries.push(...notesOf(task, data, read).map(([type, ...refs]) => ({ at, type, refs })));
    task = evolve(task, data, metadataOf(stored));
  }
  const last = existing(task);
  // A new commit can undo success, which in Dev Flow is final. So the entry is written only while it holds.
  if (last.doneAt && last.evidence) {
    entries.push({
      at: last.doneAt,
      type: "assure.completed",
      refs: [{ kind: "receipt", ref: "state:assurance.receipt" }],
    });
  }
  return { ...bodyOf(last, read), ...appended(earlier, entries) };
}
