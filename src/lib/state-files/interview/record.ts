import { z } from "zod";
import { readTimestamp } from "./timestamp";

export const EXPLICIT = "explicit-answer";

const answerRecord = z.strictObject({
  value: z
    .unknown()
    .refine((value): boolean => value !== null && value !== undefined, "An answer needs a value, and null is none.")
    .meta({ not: { type: "null" } }),
  source: z.literal(EXPLICIT),
  recorded_at: z.string().refine(readTimestamp, "This is not an ISO 8601 time as Python reads it."),
});

type AnswerRecord = z.infer<typeof answerRecord>;

/** Other top-level fields belong to somebody else, and are kept. */
export interface Interview {
  schema_version: number;
  answers: Partial<Record<string, AnswerRecord>>;
}

export const versionMessage = (versions: number[]) =>
  `This must be the integer ${versions.join(" or ")}, written without a fraction or an exponent.`;

/** A file may hold the answers to any version's questions. */
export function interviewSchemaOf(sequences: Record<number, readonly string[]>) {
  const versions = Object.keys(sequences).map(Number);
  const ids = Object.values(sequences).flat();
  return z.looseObject({
    schema_version: z.literal(versions, versionMessage(versions)).meta({ type: "integer" }),
    answers: z.strictObject(Object.fromEntries(ids.map((id) => [id, answerRecord.optional()]))),
  });
}
