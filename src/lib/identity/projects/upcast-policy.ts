import { globsIn, mayBeSeveral } from "@/lib/platform/paths/glob-list";
import { DEFAULT_POLICY, type Policy, type PolicyRule } from "./policy";

const asOneName = (glob: string) => (mayBeSeveral(glob) ? glob.replace(/\s/g, "?") : glob);
const wordsOf = (glob: string) => glob.split(/\s+/).filter((word) => !/^(?:@.*|and|or)$/.test(word));

/** Where a line can be read as one path or as several, a rule protects both. */
const protectedBy = (line: string) =>
  globsIn(line.replaceAll("|", ",")).flatMap((glob) =>
    mayBeSeveral(glob) ? [...wordsOf(glob).flatMap(globsIn), asOneName(glob)] : glob,
  );

const upcastRule = (rule: PolicyRule): PolicyRule =>
  "paths" in rule.when ? { ...rule, when: { paths: [...new Set(rule.when.paths.flatMap(protectedBy))] } } : rule;

/** A stored policy lacks the fields that were added after it, and may have several paths on one line. */
export function upcastPolicy(stored: Partial<Policy>): Policy {
  const policy = { ...DEFAULT_POLICY, ...stored };
  return {
    ...policy,
    rules: policy.rules.map(upcastRule),
    exemptPaths: [...new Set(policy.exemptPaths.flatMap(globsIn).map(asOneName))],
  };
}
