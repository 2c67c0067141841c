// Where a task stands and what happens next, in sentences.
import { howChecked, mergedUnaccepted, type Situation, situationOf, type Verdict, verdictsOnCommit } from "./situation";
import { ARCHIVALS, type TaskInfo } from "./task";

interface Explanation {
  now: string;
  next?: string;
}

const RUN_CHECKS = "It is done once its acceptance commands pass and no change still needs a review.";

const ON_COMMIT: Record<Verdict, string> = {
  passed: "passed on its last commit",
  failed: "failed on its last commit",
  earlier: "did not run on its last commit",
  failed_earlier: "failed on an earlier commit, with no run since",
  never: "did not report a run",
};

function explainMerge(task: TaskInfo): Explanation {
  const { commands, check } = verdictsOnCommit(task);
  const checks = `Its acceptance commands ${ON_COMMIT[commands]}, and \`countersign check\` ${ON_COMMIT[check]}.`;
  const unaccepted = mergedUnaccepted(task) ? " It has changes that needed a review, and are not accepted." : "";
  const next = howChecked(task) === "checks failed" ? "To fix it, reopen the task and submit a new plan." : undefined;
  return { now: `${ARCHIVALS.merged}${unaccepted} ${checks}`, next };
}

const EXPLANATIONS: Record<Situation, Explanation | ((task: TaskInfo) => Explanation)> = {
  todo: { now: "Nobody has started on it.", next: "An agent or a person submits a plan for it." },
  planning: { now: "It has no approved plan.", next: "Once a plan is submitted, a reviewer decides on it." },
  replanning: { now: "A reviewer asked for changes to its plan.", next: "Its author submits a new version." },
  question: { now: "A question about it is open.", next: "Planning goes on once somebody answers." },
  plan_pending: { now: "Its plan waits for a decision.", next: "Work begins once the plan is approved." },
  terminal_approval: {
    now: "Its plan was approved in the terminal, and not by the team.",
    next: "It can be done only after the team approves a plan.",
  },
  working: ({ approval }) => ({
    now: approval?.review ? "Its plan is approved." : "Its approval came with a Dev Flow file, and is not your team’s.",
    next: approval?.review ? RUN_CHECKS : undefined,
  }),
  checks_failed: { now: "An acceptance command failed on its latest commit.", next: RUN_CHECKS },
  new_commit: { now: "It has a commit that its acceptance commands have not run on.", next: RUN_CHECKS },
  reworking: { now: "A reviewer asked for changes to its result.", next: "Its author submits a new version." },
  result_needed: {
    now: "Its acceptance commands passed, but it has changes that a reviewer must accept.",
    next: "Its author submits the result, with a summary and the diff, for review.",
  },
  result_pending: {
    now: "Its result waits for a decision.",
    next: "A reviewer reads the diff, and accepts it or asks for changes.",
  },
  done: { now: "Every acceptance command that was run on its latest commit passed." },
  done_as_imported: { now: "The imported file says that it is done. Nothing was run for this project." },
  merged: explainMerge,
  archived({ archival, doneAt }) {
    const reason = archival?.reason ?? "manual";
    const work = doneAt ? "It was done by then." : "It was not done by then, so its work is unverified.";
    return { now: reason === "duplicate" ? ARCHIVALS[reason] : `${ARCHIVALS[reason]} ${work}` };
  },
  cancelled: { now: "It was cancelled, which is final." },
  failed: { now: "It was marked as failed, which is final." },
};

/** Backticks mark a command. */
export function explain(task: TaskInfo): Explanation {
  if (task.status === "blocked" && !task.archival) return { now: "It stays blocked until it is resumed." };
  const explanation = EXPLANATIONS[situationOf(task)];
  const { now, next } = typeof explanation === "function" ? explanation(task) : explanation;
  return { now: task.result?.state === "rejected" ? `${now} Its last result was rejected.` : now, next };
}
