import { z } from "zod";
import { groupBy } from "@/lib/platform/group";
import { defineOperations } from "@/lib/platform/operation";
import { FINDING_KINDS, type PrivacyFinding } from "@/lib/platform/personal-data/finding";
import { MAX_BODY_LENGTH } from "./draft";

export const FEEDBACK_FOLDER = ".ai/vcm/harness-feedback/pending";
export const MAX_FEEDBACK = 100;
export const feedbackName = z.string().regex(/^[^/\\\0]{1,250}\.md$/i, "This is not the name of a feedback file.");

/** Findings with their offsets packed as start and end pairs, so that thousands fit in one answer. */
const packed = z.array(
  z.object({ kind: z.enum(FINDING_KINDS), label: z.string().max(100), offsets: z.array(z.int().min(0)) }),
);
type Packed = z.infer<typeof packed>;

export const pack = (findings: PrivacyFinding[]): Packed =>
  Array.from(groupBy(findings, ({ kind, label }) => kind + label).values(), (same) => {
    const { kind, label } = same[0] as PrivacyFinding;
    return { kind, label, offsets: same.flatMap(({ start, end }) => [start, end]) };
  });

export const unpack = (groups: Packed): PrivacyFinding[] =>
  groups.flatMap(({ kind, label, offsets }) =>
    offsets.flatMap((start, at) => (at % 2 === 0 ? { kind, label, start, end: offsets[at + 1] ?? start } : [])),
  );

export const ISSUE_OPERATIONS = defineOperations({
  "privacy.match": {
    input: z.object({ text: z.string().max(2 * MAX_BODY_LENGTH), repository: z.string().max(140).nullable() }),
    output: packed,
    timeoutMs: 60_000,
  },
  "feedback.list": {
    input: z.object({}),
    output: z
      .array(z.object({ name: feedbackName, title: z.string().max(200), at: z.iso.datetime() }))
      .max(MAX_FEEDBACK),
    timeoutMs: 10_000,
  },
  "feedback.read": { input: z.object({ name: feedbackName }), output: z.string(), timeoutMs: 10_000 },
});
