import { matcherOf } from "@/lib/platform/paths/glob";
import { isAtLeast, type Risk } from "@/lib/platform/validation/risk";
import type { PolicyRule } from "./policy";

/** What the policy's rules look at. */
export interface Reach {
  risk: Risk;
  paths: string[];
}

/** The rules that apply. Each keeps only those of its globs that matched, which is the reason that people are given. */
export const rulesFor = (rules: PolicyRule[], { risk, paths }: Reach): PolicyRule[] =>
  rules.flatMap((rule) => {
    if ("risk" in rule.when) return isAtLeast(risk, rule.when.risk) ? [rule] : [];
    const matched = rule.when.paths.filter((glob) => paths.some(matcherOf([glob])));
    return matched.length > 0 ? [{ ...rule, when: { paths: matched } }] : [];
  });
