import type { ZodError } from "zod";

export const REFUSAL_CODES = [
  "unauthenticated",
  "forbidden",
  "not_found",
  "conflict",
  "invalid",
  "too_large",
  "too_many",
] as const;
export type RefusalCode = (typeof REFUSAL_CODES)[number];

/** An expected "no". Its message is safe to show to whoever asked. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
  ) {
    super(message);
  }
}

/** Names the first thing that is wrong. Our own messages are whole sentences; zod's need the field's name. */
export function refusalOfInput({ issues: [issue] }: ZodError): Refusal {
  const { message = "The input is not valid.", path = [] } = issue ?? {};
  const isTooLarge = issue?.code === "custom" && issue.params?.tooLarge;
  const needsField = path.length > 0 && issue?.code !== "custom";
  return new Refusal(
    isTooLarge ? "too_large" : "invalid",
    needsField ? `${path.join(".").slice(0, 100)}: ${message}` : message,
  );
}
