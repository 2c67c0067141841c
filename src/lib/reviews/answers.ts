import type { Answers, Question } from "./kinds/kind";

/** A list, for a question with several choices: the chosen labels, and any words of the person's own. */
export type GivenAnswer = string | string[];
export type GivenAnswers = Record<string, GivenAnswer>;

const SEPARATOR = ", ";

export const joinAnswer = (answer: GivenAnswer) => (typeof answer === "string" ? answer : answer.join(SEPARATOR));

/** One text for each question, which is how Claude Code and scripts take them. */
export const joinAnswers = (answers: GivenAnswers): Answers =>
  Object.fromEntries(Object.entries(answers).map(([question, answer]) => [question, joinAnswer(answer)]));

/** The parts of an answer. One that came as a single text is read label by label, the longest first. */
export function partsOf(answer: GivenAnswer, { multiSelect, options }: Pick<Question, "multiSelect" | "options">) {
  if (typeof answer !== "string") return answer;
  if (!multiSelect) return [answer];
  const labels = options.map(({ label }) => label).sort((a, b) => b.length - a.length);
  const parts: string[] = [];
  for (let rest = answer; rest; ) {
    const starts = (label: string) => (rest === label || rest.startsWith(label + SEPARATOR)) && !parts.includes(label);
    const part = labels.find(starts) ?? rest;
    parts.push(part);
    rest = rest.slice(part.length + SEPARATOR.length);
  }
  return parts;
}
