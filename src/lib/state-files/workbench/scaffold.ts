// What `state init` writes.
import { z } from "zod";
import { type Loose, listIn, objectIn, textsIn } from "@/lib/platform/loose";
import { BUILT_IN_SCHEMAS, ITEM_STATUSES, pathOf, type WorkbenchFile } from "./schema";

export const SEEDS: Record<WorkbenchFile, Loose> = {
  agent_state: {
    schema_version: 1,
    active_task_id: null,
    touched_files: [],
    assumptions: [],
    blockers: [],
    next_action: "Add the first task to task_board.json.",
  },
  task_board: { schema_version: 1, tasks: [] },
};

/** The fields of a task, in a schema for either shape of board. */
function itemFieldsIn(schema: Loose) {
  const list = schema.type === "array" ? schema : objectIn(objectIn(schema.properties).tasks);
  return objectIn(objectIn(list.items).properties);
}

export const allowsDone = (schema: unknown) =>
  listIn(objectIn(itemFieldsIn(objectIn(schema)).status).enum).includes("done");

const ACCEPTANCE_KEY = "x-acceptance-commands";

/** The commands that a board's schema asks of a task before it is done. */
export const acceptanceOf = (schema: unknown) =>
  textsIn(objectIn(itemFieldsIn(objectIn(schema)).status)[ACCEPTANCE_KEY]).filter((command) => command.trim());

/** The board's schema with `done` among its statuses, and the commands that earn it. */
export function withDone(schema: unknown, commands: string[]): unknown {
  const copy = structuredClone(objectIn(schema));
  const fields = itemFieldsIn(copy);
  const status = objectIn(fields.status);
  if (Array.isArray(status.enum) && !status.enum.includes("done")) status.enum.push("done");
  status[ACCEPTANCE_KEY] = commands;
  objectIn(fields.acceptance).examples = [commands];
  return copy;
}

/** It has no `done`. */
export function projectSchemaOf(file: WorkbenchFile, repository: string): Loose {
  const { $schema, ...rules } = z.toJSONSchema(BUILT_IN_SCHEMAS[file]);
  const schema = { $schema, $id: `${file}.schema.json`, title: `${pathOf(file)} of ${repository}`, ...rules };
  objectIn(itemFieldsIn(schema).status).enum = ITEM_STATUSES.filter((status) => status !== "done");
  return schema;
}

export const MIGRATIONS_SCAFFOLD = `// Migrations for agent_state.json and task_board.json, which \`countersign state migrate\` runs.
//
// To move a file to its next version:
//   1. Change its schema in schemas/, and raise the schema's \`schema_version\`.
//   2. Write the step below, and an example of what it does.
//   3. Run \`countersign state migrate --dry-run\`, then run it without the option.
//
// A step gets the file's value and returns the next version's. A board always arrives as { schema_version, tasks }.
// Steps cannot read or write files, or start programs. No file is written unless every example passes and every
// result meets its schema. A file of a version that no step starts from is refused.

export const steps = [
  {
    file: "agent_state",
    from: 1,
    migrate: (state) => ({ ...state, schema_version: 2 }),
    examples: [
      {
        before: { schema_version: 1, active_task_id: null, touched_files: [], next_action: "" },
        after: { schema_version: 2, active_task_id: null, touched_files: [], next_action: "" },
      },
    ],
  },
  {
    file: "task_board",
    from: 1,
    migrate: (board) => ({ ...board, schema_version: 2 }),
    examples: [{ before: { schema_version: 1, tasks: [] }, after: { schema_version: 2, tasks: [] } }],
  },
];
`;
