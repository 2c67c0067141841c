// Plain words for input that a schema refuses. No message quotes the input.
import type { z } from "zod";

/** JSON's own words, since only a script or a file can hold the wrong type. */
const TYPES: Record<string, string> = {
  string: "a string",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "an array",
  tuple: "an array",
  object: "an object",
  record: "an object",
  null: "null",
};

const FORMATS: Record<string, string> = {
  email: "an email address",
  url: "a full web address",
  date: "a date, such as 2027-01-31",
  datetime: "a date and a time, such as 2027-01-31T09:00:00Z",
  time: "a time, such as 09:00",
};

const UNITS: Record<string, string> = { string: "character", array: "item" };

function limitOf(origin: string, bound: string, limit: number | bigint) {
  const amount = `${bound} ${limit.toLocaleString("en-US")}`;
  const unit = UNITS[origin];
  return unit ? `This must have ${amount} ${unit}${limit === 1 ? "" : "s"}.` : `This must be ${amount}.`;
}

function choiceOf(values: readonly unknown[]) {
  const choices = values.map((value) => JSON.stringify(value)).join(", ");
  return values.length === 1 ? `This must be ${choices}.` : `This must be one of ${choices}.`;
}

/** A zod error map, for the checks that have no message of their own. */
export function plainMessage(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined && issue.code !== "custom") return "This is missing.";
  switch (issue.code) {
    case "invalid_type":
      return issue.expected in TYPES ? `This must be ${TYPES[issue.expected]}.` : "This is not allowed here.";
    case "invalid_value":
      return choiceOf(issue.values);
    case "too_big":
      return limitOf(issue.origin, issue.exact ? "exactly" : issue.inclusive ? "at most" : "less than", issue.maximum);
    case "too_small":
      if (issue.origin in UNITS && issue.minimum === 1 && !issue.exact) return "This cannot be empty.";
      return limitOf(issue.origin, issue.exact ? "exactly" : issue.inclusive ? "at least" : "more than", issue.minimum);
    case "invalid_format":
      return `This must be ${FORMATS[issue.format] ?? "written in another form"}.`;
    case "not_multiple_of":
      return `This must be a multiple of ${issue.divisor}.`;
    case "unrecognized_keys":
      return "This cannot have fields other than the known ones.";
    case "invalid_key":
      return "This cannot have an entry with such a name.";
    case "invalid_union":
      return Array.isArray(issue.options) ? choiceOf(issue.options) : "This is not in any of the allowed forms.";
    default:
      return "This is not valid.";
  }
}

type Step = string | number;

/** Stops at a key that is not a field's name, such as the question under which an answer is filed. */
function stepsOf(path: readonly PropertyKey[]): Step[] {
  const end = path.findIndex((step) => typeof step !== "number" && !/^[a-z][a-zA-Z_]{0,31}$/.test(String(step)));
  return (end < 0 ? path : path.slice(0, end)) as Step[];
}

/** Names that do not read well once they are split into words. */
const LABELS: Record<string, string> = {
  approvals: "number of approvals",
  idleDays: "number of idle days",
  q: "search text",
  since: "start time",
  until: "end time",
  url: "address",
  waitMs: "wait in milliseconds",
  waitSeconds: "wait in seconds",
};

const wordsOf = (name: string) =>
  Object.hasOwn(LABELS, name) ? LABELS[name] : name.replace(/_|(?=[A-Z])/g, " ").toLowerCase();

/** Such as "the project name", or "the path in item 2 of the files". */
function subjectOf(steps: Step[]): string {
  const last = steps.at(-1);
  if (last === undefined) return "the input";
  if (typeof last === "number") return `item ${last + 1} of ${subjectOf(steps.slice(0, -1))}`;
  const item = steps.findLastIndex((step) => typeof step === "number");
  return `the ${wordsOf(last)}${item < 0 ? "" : ` in ${subjectOf(steps.slice(0, item + 1))}`}`;
}

const isPlural = (step: Step | undefined) => typeof step === "string" && !(step in LABELS) && /[^su]s$/.test(step);

function sentenceOf({ code, message, path }: z.core.$ZodIssue, steps: Step[]) {
  const subject = subjectOf(steps);
  const [, verb, rest] = /^This (is|must|cannot) (.*)$/s.exec(message) ?? [];
  // A refinement's own sentence already says what it is about.
  if (!verb) return code === "custom" || path.length === 0 ? message : `Check ${subject}. ${message}`;
  const isEntry = steps.length < path.length;
  const named = isEntry ? `an entry of ${subject}` : subject;
  const agreed = verb === "is" && !isEntry && isPlural(steps.at(-1)) ? "are" : verb;
  return `${named.charAt(0).toUpperCase()}${named.slice(1)} ${agreed} ${rest?.replace(/^not an? /, "not a valid ")}`;
}

/** A sentence for people, and for scripts the input's place, such as `files[1].path`. */
export function describeIssue(issue: z.core.$ZodIssue) {
  const steps = stepsOf(issue.path);
  const field = steps.map((step, index) => (typeof step === "number" ? `[${step}]` : index ? `.${step}` : step));
  return { message: sentenceOf(issue, steps), field: field.join("") || undefined };
}
