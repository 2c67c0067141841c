// An interview is data: questions, their order in each version, and what each answer does to a configuration.
import { stringify } from "safe-stable-stringify";
import type { ZodType } from "zod";
import { Refusal } from "@/lib/platform/refusal";
import { schemaRule } from "@/lib/platform/validation/schema";
import { faultsBy, InvalidState } from "../faults";
import { EXPLICIT, type Interview } from "./record";
import { timestampOf } from "./timestamp";

export interface Question<Config, Value = unknown> {
  prompt: string;
  schema: ZodType<Value>;
  /** A question that does not apply is skipped. */
  applies?(config: Config): boolean;
  /** Why it cannot be answered as the configuration stands. */
  obstacle?(config: Config): string | false;
  apply(config: Config, value: Value): Config;
  /** What the configuration holds for it. A stored answer is stale if replaying it would change this. */
  current(config: Config): unknown;
  /** The answers that this one invalidates. */
  invalidates?(before: Config, after: Config): string[];
}

export interface Questionnaire<Config> {
  sequences: Record<number, readonly string[]>;
  questions: Record<string, Question<Config>>;
}

/** Ties a question's `apply` to its schema's type. */
export const questionsOn =
  <Config>() =>
  <Value>(question: Question<Config, Value>): Question<Config> =>
    question;

interface Step {
  id: string;
  prompt: string;
  state: "open" | "answered" | "stale" | "skipped";
  /** What was answered, if anything. */
  value?: unknown;
  current: unknown;
}

export const isSame = (a: unknown, b: unknown) => stringify(a) === stringify(b);

function questionOf<Config>({ questions }: Questionnaire<Config>, id: string) {
  const question = Object.hasOwn(questions, id) && questions[id];
  if (question) return question;
  throw new Refusal("invalid", `There is no such question. These exist: ${Object.keys(questions).join(", ")}.`);
}

function applied<Config>(question: Question<Config>, config: Config, value: unknown, heading: string, base: string) {
  const obstacle = question.obstacle?.(config);
  const faults = obstacle
    ? [{ pointer: "", message: obstacle }]
    : faultsBy([schemaRule("answer", question.schema)], value);
  if (faults.length === 0) return question.apply(config, question.schema.parse(value));
  throw new InvalidState(
    heading,
    faults.map((fault) => ({ ...fault, pointer: base + fault.pointer })),
  );
}

/** Replays the stored answers. One that breaks its own rule is an error, not a question to ask again. */
export function progressOf<Config>(questionnaire: Questionnaire<Config>, interview: Interview, config: Config) {
  const steps = (questionnaire.sequences[interview.schema_version] ?? []).map((id): Step => {
    const question = questionOf(questionnaire, id);
    const record = interview.answers[id];
    const step = { id, prompt: question.prompt, current: question.current(config) };
    if (question.applies && !question.applies(config)) return { ...step, state: "skipped" };
    if (!record) return { ...step, state: "open" };
    const replayed = applied(question, config, record.value, "A stored answer is not valid.", `/answers/${id}/value`);
    return {
      ...step,
      value: record.value,
      state: isSame(question.current(replayed), step.current) ? "answered" : "stale",
    };
  });
  const next = steps.find(({ state }) => state === "open" || state === "stale")?.id ?? null;
  return { version: interview.schema_version, complete: next === null, next, steps };
}

export type Progress = ReturnType<typeof progressOf>;

/** Questions may be answered in any order. `at` is an ISO time. */
export function answered<Config>(
  questionnaire: Questionnaire<Config>,
  { interview, config }: { interview: Interview; config: Config },
  { id, value, at }: { id: string; value: unknown; at: string },
) {
  const question = questionOf(questionnaire, id);
  const after = applied(question, config, value, `This is not a valid answer to ${id}.`, "");
  const invalidated = (question.invalidates?.(config, after) ?? []).filter((other) => interview.answers[other]);
  const kept = Object.entries(interview.answers).filter(([other]) => !invalidated.includes(other));
  const record = { value, source: EXPLICIT, recorded_at: timestampOf(at) } as const;
  return {
    config: after,
    invalidated,
    interview: { ...interview, answers: { ...Object.fromEntries(kept), [id]: record } },
  };
}
