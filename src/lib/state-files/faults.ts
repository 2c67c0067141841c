import { Refusal } from "@/lib/platform/refusal";
import { escapedName } from "@/lib/platform/text/escaped-name";
import { type Rule, validate } from "@/lib/platform/validation/pipeline";

/** A fault in a state file: a JSON pointer and the rule. It never holds a value from the file. */
export interface StateFault {
  pointer: string;
  message: string;
}

export const faultsBy = <Subject>(rules: Rule<Subject>[], subject: Subject): StateFault[] =>
  validate(subject, rules).findings.map(({ location, message }) => ({ pointer: location.pointer ?? "", message }));

const MAX_DESCRIBED = 10;

export const describeFault = ({ pointer, message }: StateFault) =>
  pointer ? `${escapedName(pointer)}: ${message}` : message;

export const describeFaults = (faults: StateFault[]) => [
  ...faults.slice(0, MAX_DESCRIBED).map(describeFault),
  ...(faults.length > MAX_DESCRIBED ? ["There are more faults."] : []),
];

export class InvalidState extends Refusal {
  constructor(
    heading: string,
    readonly faults: StateFault[],
  ) {
    super("invalid", [heading, ...describeFaults(faults)].join("\n"));
  }
}

/** The faults behind a refusal. Any other error is rethrown. */
export function faultsOf(error: unknown): StateFault[] {
  if (error instanceof InvalidState) return error.faults;
  if (error instanceof Refusal) return [{ pointer: "", message: error.message }];
  throw error;
}
