import { type Loose, objectIn, objectsIn, textIn, textsIn } from "@/lib/platform/loose";
import type { Status } from "@/lib/platform/workflow/lifecycle";
import type { Question } from "@/lib/reviews/kinds/kind";
import { sealedDesign } from "./design";
import type { Body } from "./schema";

const PROFILES = [
  { id: "quick", label: "Quick", impact: "A short contract: scope, criteria, tasks and checks." },
  { id: "plan", label: "Plan", impact: "A full plan, with non-goals and a guide where one is needed." },
];

function questionOf(prompt: unknown, options: unknown, recommended: unknown, basis: unknown): Question | null {
  const describe = ({ id, impact, consequences }: Loose) =>
    [textIn(impact), ...textsIn(consequences), recommended && id === recommended ? `Recommended. ${textIn(basis)}` : ""]
      .join(" ")
      .trim();
  const choices = objectsIn(options).map((option) => ({ label: textIn(option.label), description: describe(option) }));
  return textIn(prompt)
    ? { question: textIn(prompt), multiSelect: false, options: choices.filter(({ label }) => label) }
    : null;
}

const technicalDecisionOf = ({ shape }: Body) =>
  shape?.technicalDecisions.find(({ id }) => id !== undefined && id === shape.activeTechnicalDecisionId);

/** What the state itself asks of a person in a waiting status other than `awaiting_approval`. */
export function openQuestion(body: Body, status: Status): Question | null {
  if (status === "awaiting_profile_choice") {
    const { recommendation, recommendationBasis } = objectIn(body.shape?.preparationProfileChoice);
    return questionOf("How much preparation does this change need?", PROFILES, recommendation, recommendationBasis);
  }
  const technical = status === "awaiting_shape_decision" ? technicalDecisionOf(body) : undefined;
  const asked = technical ?? objectIn(body.design.activeQuestion);
  const target = technical && body.shape?.discoveryTargets.find(({ id }) => id === technical.targetId);
  const prompt = asked.prompt ?? target?.question ?? asked.materialityReason;
  return questionOf(prompt, asked.options, asked.recommendedOptionId, asked.recommendationBasis);
}

const optionIdOf = (options: unknown, answer: string) =>
  objectsIn(options).find(({ label }) => textIn(label).toLowerCase() === answer.trim().toLowerCase())?.id;

type Sections = Partial<Pick<Body, "design" | "intake" | "shape">>;

/**
 * The parts of the state that an answer changes. It closes the question and points to the review, which keeps the
 * words: what the answer means for the design is the agent's to write.
 */
export function answered(body: Body, answer: string, evidenceRef: string): Sections {
  const { status, design, intake, shape } = body;
  if (status === "awaiting_profile_choice") {
    const selectedProfile = optionIdOf(PROFILES, answer);
    const selection = { status: "selected", selectedProfile, selectionEvidenceRef: evidenceRef };
    const preparationProfileChoice = { schemaVersion: 1, ...shape?.preparationProfileChoice, ...selection };
    return shape && selectedProfile ? { shape: { ...shape, preparationProfileChoice } } : {};
  }
  const technical = status === "awaiting_shape_decision" && technicalDecisionOf(body);
  if (shape && technical) {
    const selectedOptionId = optionIdOf(technical.options, answer);
    const resolved = { ...technical, status: "resolved", selectedOptionId, answerEvidenceRef: evidenceRef };
    const technicalDecisions = shape.technicalDecisions.map((decision) =>
      decision === technical ? resolved : decision,
    );
    return selectedOptionId ? { shape: { ...shape, technicalDecisions, activeTechnicalDecisionId: undefined } } : {};
  }
  const { activeQuestion, ...settled } = design;
  if (!activeQuestion) return {};
  const key = textIn(objectIn(activeQuestion).decisionKey);
  const answeredDecisionKeys = [...new Set([...(intake?.answeredDecisionKeys ?? []), key])].filter(Boolean);
  return {
    design: sealedDesign(settled),
    intake: intake && { ...intake, answeredDecisionKeys, activeQuestionId: undefined },
  };
}
