import { parseEnv } from "node:util";
import { valuesOf } from "@/lib/issues/privacy/project/values";
import { normalize } from "@/lib/platform/markdown/source";

const ASSIGNMENT = /^[ \t#]*(?:(?:export|set)[ \t]+)?([\w.-]+)[ \t]*=[ \t]*(.+)/gm;

/**
 * Every value in an .env file, including those that are commented out or overridden, which are just as private. Parsers
 * disagree on whether `#` ends a value, so both readings are returned.
 */
export function valuesInEnvironment(source: string) {
  const text = normalize(source);
  const lineByLine = [...text.matchAll(ASSIGNMENT)].flatMap(([, name = "", rest = ""]) => [
    parseEnv(`${name}=${rest}`),
    { [name]: /^[^\s"'`#]+#\S+/.exec(rest)?.[0] },
  ]);
  return [parseEnv(text), ...lineByLine].flatMap((variables) => valuesOf(variables as Record<string, string>));
}
