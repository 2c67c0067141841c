import { parseEnv } from "node:util";
import { valuesOf } from "@/lib/issues/privacy/project/values";
import { normalize } from "@/lib/platform/markdown/source";

const ASSIGNMENT = /^[ \t#]*(?:(?:export|set)[ \t]+)?([\w.-]+)[ \t]*=[ \t]*(.+)/gm;

/**
 * Every value that an .env file holds, not only those that a program would get. One that is commented out or set again
 * is as private, and parsers disagree on whether `#` ends a word.
 */
export function valuesInEnvironment(source: string) {
  const text = normalize(source);
  const lineByLine = [...text.matchAll(ASSIGNMENT)].flatMap(([, name = "", rest = ""]) => [
    parseEnv(`${name}=${rest}`),
    { [name]: /^[^\s"'`#]+#\S+/.exec(rest)?.[0] },
  ]);
  return [parseEnv(text), ...lineByLine].flatMap((variables) => valuesOf(variables as Record<string, string>));
}
