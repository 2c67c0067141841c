// A repository's own JSON Schema for a workbench file, which takes the place of the built-in one.
import { type ZodType, z } from "zod";
import { type Loose, listIn, objectIn } from "@/lib/platform/loose";
import { Refusal } from "@/lib/platform/refusal";
import { pointerTo } from "@/lib/platform/validation/schema";
import { InvalidState, type StateFault } from "../faults";
import { schemaPathOf, type WorkbenchFile } from "./schema";

export interface VersionedSchema {
  version: number;
  schema: ZodType;
}

const allows = (schema: Loose, type: string): boolean =>
  [schema.type].flat().includes(type) ||
  [...listIn(schema.anyOf), ...listIn(schema.oneOf)].some((option) => allows(objectIn(option), type));

/** As the workbench's own validator reads it: a key that the schema does not name is refused, unless it says otherwise. */
function closed(value: unknown, path: string[], faults: StateFault[]): unknown {
  if (Array.isArray(value)) return value.map((item, index) => closed(item, [...path, `${index}`], faults));
  if (objectIn(value) !== value) return value;
  // Zod would fill a missing member with its default, where JSON Schema only notes it.
  const entries = Object.entries(value).filter(([key]) => key !== "default" || path.at(-1) === "properties");
  const schema = Object.fromEntries(entries.map(([key, inner]) => [key, closed(inner, [...path, key], faults)]));
  if (allows(schema, "array") && allows(schema, "null")) {
    faults.push({ pointer: pointerTo(path), message: "An array cannot also be null." });
  }
  return schema.type === "object" && schema.properties ? { additionalProperties: false, ...schema } : schema;
}

/** A schema for a bare board describes the tasks of version 1. */
function versioned(schema: Loose): Loose {
  if (schema.type !== "array") return schema;
  const { $schema, $defs, definitions, ...tasks } = schema;
  const properties = { schema_version: { const: 1 }, tasks };
  return { $schema, $defs, definitions, type: "object", properties, required: ["tasks"], additionalProperties: false };
}

export function readProjectSchema(file: WorkbenchFile, value: unknown): VersionedSchema {
  const faults: StateFault[] = [];
  const json = versioned(objectIn(closed(value, [], faults)));
  const field = objectIn(objectIn(json.properties).schema_version);
  const [version, other] = field.const === undefined ? listIn(field.enum) : [field.const];
  if (!Number.isSafeInteger(version) || Number(version) < 1 || other !== undefined) {
    faults.push({ pointer: "/properties/schema_version", message: "This must be one whole number, as `const`." });
  }
  if (faults.length > 0) throw new InvalidState(`${schemaPathOf(file)} cannot be used.`, faults);
  try {
    return { version: Number(version), schema: z.fromJSONSchema(json) };
  } catch (error) {
    throw new Refusal("invalid", `${schemaPathOf(file)} cannot be used: ${(error as Error).message.slice(0, 200)}`);
  }
}
