import { type Finding, LAYERS, type Layer, type Problem, SEVERITIES } from "./finding";
import { highestRisk, isAtLeast, RISKS, type Risk } from "./risk";

/** A rule only reads: no I/O, no clock, and no change to its subject. */
export interface Rule<Subject> {
  id: string;
  layer: Layer;
  check(subject: Subject): Iterable<Problem>;
}

export interface Validation {
  /** No finding is an error. */
  valid: boolean;
  /** By layer, then in the order of the rules. */
  findings: Finding[];
  /** How many more there were than a rule may list. */
  omitted: number;
  risk: Risk;
  /** The rules that found an error or high risk. If there are any, a person must decide in a browser. */
  approvalRequiredBy: string[];
}

const MAX_PER_RULE = 50;
const MIN_RISK_FOR_APPROVAL: Risk = "high";

const mostSevereFirst = (a: Problem, b: Problem) =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
  RISKS.indexOf(b.risk ?? "low") - RISKS.indexOf(a.risk ?? "low");
const isError = ({ severity }: Problem) => severity === "error";

/** Runs routing, then schema, then semantic rules. An error ends the run after its layer, since the next relies on it. */
export function validate<Subject>(subject: Subject, rules: readonly Rule<Subject>[]): Validation {
  const result: Validation = { valid: true, findings: [], omitted: 0, risk: "low", approvalRequiredBy: [] };
  for (const layer of LAYERS) {
    for (const rule of rules.filter((candidate) => candidate.layer === layer)) {
      const problems = [...rule.check(subject)].sort(mostSevereFirst);
      const listed = problems.slice(0, MAX_PER_RULE);
      const risk = highestRisk(problems.map((problem) => problem.risk));
      result.findings.push(...listed.map((problem) => ({ rule: rule.id, layer, ...problem })));
      result.omitted += problems.length - listed.length;
      result.valid &&= !problems.some(isError);
      result.risk = highestRisk([result.risk, risk]);
      if (isAtLeast(risk, MIN_RISK_FOR_APPROVAL) || problems.some(isError)) result.approvalRequiredBy.push(rule.id);
    }
    if (!result.valid) break;
  }
  return result;
}

/** Lets rules about one part of a subject run on the whole. */
export const rulesOn = <Whole, Part>(partOf: (whole: Whole) => Part, rules: readonly Rule<Part>[]): Rule<Whole>[] =>
  rules.map((rule) => ({ ...rule, check: (whole) => rule.check(partOf(whole)) }));
