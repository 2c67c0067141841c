import type { ZodType, z } from "zod";
import { plainMessage } from "../input-errors";
import type { Rule } from "./pipeline";

export const pointerTo = (path: readonly PropertyKey[]) =>
  path.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

const MAX_LISTED_CHARACTERS = 256 * 1024;

/** Shows the pattern, which helps whoever edits the file by hand. */
const error = (issue: z.core.$ZodRawIssue) =>
  issue.code === "invalid_format" && issue.format === "regex"
    ? `This must match ${issue.pattern}.`
    : plainMessage(issue);

/** A large value gives only its first faults: listing millions would take gigabytes. */
function issuesOf(schema: ZodType, value: unknown) {
  const first = schema.safeParse(value, { error, abortEarly: true } as object).error?.issues ?? [];
  if (first.length === 0 || JSON.stringify(value ?? null).length > MAX_LISTED_CHARACTERS) return first;
  return schema.safeParse(value, { error }).error?.issues ?? [];
}

/** Semantic rules run only once this has passed, so they may rely on the shape. */
export const schemaRule = (id: string, schema: ZodType): Rule<unknown> => ({
  id,
  layer: "schema",
  check: (value) =>
    issuesOf(schema, value)
      .flatMap((issue) =>
        issue.code === "unrecognized_keys"
          ? issue.keys.map((key) => ({ path: [...issue.path, key.slice(0, 80)], message: "This key is not allowed." }))
          : [issue],
      )
      .map(({ message, path }) => ({ severity: "error", message, location: { pointer: pointerTo(path) } })),
});
