import { z } from "zod";

/** The path of every field at any depth, such as `.versions.digest`. Arrays and records add no step. */
type Fields<Value> = Value extends readonly (infer Item)[]
  ? Fields<Item>
  : Value extends object
    ? string extends keyof Value
      ? Fields<Value[keyof Value]>
      : { [Key in keyof Value & string]-?: `.${Key}` | `.${Key}${Fields<Value[Key]>}` }[keyof Value & string]
    : never;

type Declaring<Result, Output, Missing = Exclude<Fields<Result>, Fields<Output>>> = [Missing] extends [never]
  ? unknown
  : { undeclaredField: Missing };

/**
 * The parser for the `.output` of a procedure that returns what `service` does. It drops whatever the schema does not
 * declare. So that no page loses a field by accident, it compiles only if the schema has every field of the service's type.
 */
export function outputOf<Result, Schema extends z.ZodType>(
  _service: (...args: never[]) => Promise<Result>,
  schema: Schema & Declaring<Result, z.output<Schema>>,
) {
  return (result: unknown): z.output<Schema> => {
    const parsed = schema.safeParse(result);
    if (parsed.success) return parsed.data;
    // A ZodError would be reported as a fault of the caller's input.
    throw new Error(`A result does not match its schema.\n${z.prettifyError(parsed.error)}`);
  };
}
