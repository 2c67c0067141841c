import { visit } from "jsonc-parser";
import type { ZodType } from "zod";
import { redactCredentials } from "@/lib/platform/credentials/scan";
import { withoutBom } from "@/lib/platform/text/bom";
import { schemaRule } from "@/lib/platform/validation/schema";
import { type ContentRules, contentFaults } from "./content";
import { faultsBy, type StateFault } from "./faults";
import type { JsonStyle } from "./rewrite-json";
import type { StateDocument } from "./text";

/** One kind of state file. */
export interface Format<Value = unknown> {
  name: string;
  /** Version, then schema, then consistency. With no faults, the document holds a `Value`. */
  check(document: StateDocument): StateFault[];
  content: ContentRules;
  takesYaml?: boolean;
  style?: JsonStyle;
  /** Only for the type checker. */
  value?: Value;
}

export const schemaFaults = (schema: ZodType, value: unknown) => faultsBy([schemaRule("state.schema", schema)], value);

function notJsonFault(text: string): StateFault {
  let first: number | undefined;
  const onError = (_code: number, _offset: number, _length: number, line: number) => {
    first ??= line;
  };
  visit(withoutBom(text), { onError }, { disallowComments: true });
  return {
    pointer: "",
    message: `Line ${(first ?? 0) + 1}: this must be strict JSON, without comments or trailing commas.`,
  };
}

/** What keeps a document from being loaded. */
export function formFaults(format: Format, document: StateDocument): StateFault[] {
  if (document.isYaml && !format.takesYaml) return [notJsonFault(document.text)];
  // A pointer is made of the file's keys, and a secret can be one.
  return format.check(document).map((fault) => ({ ...fault, pointer: redactCredentials(fault.pointer) }));
}

/**
 * Also checks for forbidden content. Text that `earlier` already held is skipped, so that a file can be fixed step by
 * step.
 */
export const allFaults = (format: Format, document: StateDocument, earlier?: unknown) => [
  ...formFaults(format, document),
  ...contentFaults(document.value, format.content, earlier),
];
