import type { ZodType } from "zod";
import type { Rule } from "./pipeline";

export const pointerTo = (path: readonly PropertyKey[]) =>
  path.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

/** Semantic rules run only once this has passed, so they may rely on the shape. */
export const schemaRule = (id: string, schema: ZodType): Rule<unknown> => ({
  id,
  layer: "schema",
  check: (value) =>
    (schema.safeParse(value).error?.issues ?? [])
      .flatMap((issue) =>
        issue.code === "unrecognized_keys"
          ? issue.keys.map((key) => ({ path: [...issue.path, key.slice(0, 80)], message: "This key is not allowed." }))
          : [issue],
      )
      .map(({ message, path }) => ({ severity: "error", message, location: { pointer: pointerTo(path) } })),
});
