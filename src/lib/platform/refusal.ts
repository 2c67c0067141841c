import type { ZodError } from "zod";
import { describeIssue } from "./input-errors";

export const REFUSAL_CODES = [
  "unauthenticated",
  "forbidden",
  "not_found",
  "conflict",
  "invalid",
  "too_large",
  "too_many",
  "unavailable",
] as const;
export type RefusalCode = (typeof REFUSAL_CODES)[number];

/** An expected error. Its message is safe to show to the caller. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
  ) {
    super(message);
  }
}

/** A refusal of input. `field` is where the fault is, as a script wrote it: `files[1].path`. */
export class InputRefusal extends Refusal {
  constructor(
    code: RefusalCode,
    message: string,
    readonly field?: string,
  ) {
    super(code, message);
  }
}

/** Names the first thing that is wrong. */
export function refusalOfInput({ issues: [issue] }: ZodError): InputRefusal {
  if (!issue) return new InputRefusal("invalid", "The input is not valid.");
  const { message, field } = describeIssue(issue);
  return new InputRefusal(issue.code === "custom" && issue.params?.tooLarge ? "too_large" : "invalid", message, field);
}
