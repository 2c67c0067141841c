import { clip } from "@/lib/platform/text/clip";
import type { Problem } from "@/lib/platform/validation/finding";
import type { Rule } from "@/lib/platform/validation/pipeline";
import type { ParsedFile } from "../file";
import type { Harness } from "../harness";
import type { FileKind } from "../paths";

/** A problem in the file that is being checked. */
export type Fault = Omit<Problem, "location" | "remedy"> & { line?: number; quote?: string; remedy: string };

interface FileRule extends Rule<{ file: ParsedFile; harness: Harness }> {
  kinds: readonly FileKind[];
  /** If false, the rule reads only this file, so its result is valid until the file changes. */
  readsHarness: boolean;
}

/** All harness rules are in one validation layer, because an error skips the later layers. */
export const harnessRule = <Subject>(name: string, check: Rule<Subject>["check"]): Rule<Subject> => ({
  id: `harness.${name}`,
  layer: "semantic",
  check,
});

export function ruleInHarness(
  name: string,
  kinds: readonly FileKind[],
  faultsOf: (file: ParsedFile, harness: Harness) => Iterable<Fault>,
): FileRule {
  const check: FileRule["check"] = ({ file, harness }) =>
    [...faultsOf(file, harness)].map(({ line = 1, quote, ...problem }) => ({
      ...problem,
      location: { path: file.path, line, ...(quote && { quote: clip(quote.trim(), 200) }) },
    }));
  return { ...harnessRule(name, check), kinds, readsHarness: true };
}

export const fileRule = (
  name: string,
  kinds: readonly FileKind[],
  faultsOf: (file: ParsedFile) => Iterable<Fault>,
) => ({
  ...ruleInHarness(name, kinds, faultsOf),
  readsHarness: false,
});

export const quoted = (text: string) => `"${clip(text, 60)}"`;
export const lineOfField = ({ frontmatter }: ParsedFile, key: string) => frontmatter.fields.get(key)?.line;
