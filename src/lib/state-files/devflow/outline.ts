// What a Dev Flow state says, as short lists for people to read.

import { type Loose, listIn, objectIn, objectsIn, textIn, textsIn } from "@/lib/platform/loose";
import { clip } from "@/lib/platform/text/clip";
import { countOf } from "@/lib/platform/text/count";
import { isWaiting } from "@/lib/platform/workflow/lifecycle";
import { dimensionsOf } from "./design";
import { openQuestion } from "./questions";
import type { Intake, Shape, State } from "./schema";

type Line = [label: string, text: string];

const MAX_LINES = 200;
const MAX_TEXT_LENGTH = 1_000;

const GOAL_LABELS = new Map<unknown, string>([
  ["users_value", "value"],
  ["risks_constraints", "constraints"],
]);

const words = (key: unknown) => textIn(key).replace(/[_-]/g, " ");
const joined = (...parts: unknown[]) => parts.map(textIn).filter(Boolean).join(" · ");
const labelled = (label: string, texts: string[]) => texts.map((text): Line => [label, text]);
const summaryOf = ({ description, summary, question, reason, id }: Loose) =>
  textIn(description ?? summary ?? question ?? reason ?? id);
const summaries = (label: string, records: unknown) =>
  listIn(records).map((record): Line => {
    const fields = objectIn(record);
    return [label, textIn(record) || joined(summaryOf(fields), words(fields.status))];
  });

function questionLines(state: State): Line[] {
  const asked = isWaiting(state.status) && state.status !== "awaiting_approval" && openQuestion(state, state.status);
  if (!asked) return [];
  const options = asked.options.map(({ label, description }) => joined(label, description));
  return [["question", asked.question], ...labelled("option", options)];
}

function intakeLines(intake: Intake): Line[] {
  const { questionsAsked, modelCalls } = intake.metrics;
  const progress = intake.semanticComplete && intake.deterministicComplete ? "Complete" : "Not complete";
  return [
    ["progress", joined(progress, countOf(questionsAsked, "question"), countOf(modelCalls, "model call"))],
    ["blocked by", words(intake.blockedReason)],
    ["answered", intake.answeredDecisionKeys.join(", ")],
    ...labelled("contradiction", intake.contradictions),
    ...summaries("unknown", intake.technicalUnknowns),
  ];
}

function discoveryLines({ discoveryTargets, evidence, technicalDecisions, preparationProfileChoice }: Shape): Line[] {
  const { selectedProfile, recommendationBasis } = objectIn(preparationProfileChoice);
  const chosenIn = ({ options, selectedOptionId }: Loose) =>
    objectsIn(options).find(({ id }) => id === selectedOptionId)?.label;
  return [
    ...summaries("question", discoveryTargets),
    ...evidence.map(({ fact }): Line => ["finding", textIn(fact)]),
    ...technicalDecisions.map(
      (decision): Line => ["decision", joined(decision.prompt ?? decision.id, chosenIn(decision) ?? decision.status)],
    ),
    ["profile", selectedProfile ? joined(selectedProfile, recommendationBasis) : ""],
  ];
}

const contractLines = (contract: Loose): Line[] => [
  ["scope", textsIn(contract.scope).join(", ")],
  ["not in scope", textsIn(contract.nonGoals).join(", ")],
  ...[contract.acceptanceCriteria, contract.tasks, contract.validations, contract.risks]
    .flatMap(objectsIn)
    .map(({ id, description, command, control }): Line => [textIn(id), joined(description, command, control)]),
];

const assuranceLines = ({ evidenceIndex, issues }: Loose): Line[] => [
  ...objectsIn(evidenceIndex).map(
    ({ result, verifierKind, subjectIds }): Line => [
      words(result),
      joined(words(verifierKind), textsIn(subjectIds).join(", ")),
    ],
  ),
  ...summaries("issue", issues),
];

/** The latest first. */
const historyLines = ({ history, historySummary }: State): Line[] => [
  ...history
    .toReversed()
    .map(
      (entry): Line => [
        `#${entry.sequence}`,
        entry.type === "state.transition"
          ? joined(`${entry.from} → ${entry.to}`, entry.gateDecision?.decision, entry.at)
          : joined(entry.type, entry.refs.map(({ ref }) => ref).join(", "), entry.at),
      ],
    ),
  ["earlier", historySummary ? `${countOf(historySummary.removedCount, "event")}, kept only as counts` : ""],
];

/** Sections with nothing to say are left out. Each is bounded, since a state may have 20 MB. */
function sectionsOf(state: State) {
  const { design, intake, shape, assurance, issues, activeWorktree, activeArtifact } = state;
  const sections: Record<string, Line[]> = {
    "Open question": questionLines(state),
    Goals: dimensionsOf(design).map(({ key, value }) => [GOAL_LABELS.get(key) ?? words(key), textIn(value)]),
    Intake: intake ? intakeLines(intake) : [],
    Discovery: shape ? discoveryLines(shape) : [],
    Contract: contractLines(objectIn(shape?.contract)),
    Work: [
      ["worktree", activeWorktree?.worktreeRef ?? ""],
      ["artifact", activeArtifact?.artifactId ?? ""],
      ...summaries("issue", issues),
    ],
    Assurance: assuranceLines(objectIn(assurance)),
    History: historyLines(state),
  };
  return Object.entries(sections).flatMap(([title, all]) => {
    const filled = all.filter(([, text]) => text);
    // One more than the history that Dev Flow keeps, for its summary.
    const shown = filled.slice(0, MAX_LINES + 1);
    const lines = shown.map(([label, text]) => ({ label: clip(label, 40), text: clip(text, MAX_TEXT_LENGTH) }));
    return lines.length > 0 ? [{ title, lines, omitted: filled.length - lines.length }] : [];
  });
}

export function outlineOf(state: State) {
  const moves = state.history.filter((entry) => entry.type === "state.transition").slice(-MAX_LINES);
  /** The statuses that it has passed through, some perhaps before Countersign knew of it. */
  const route = [moves[0]?.from ?? state.status, ...moves.map(({ to }) => to)];
  return { sections: sectionsOf(state), route };
}
