import { z } from "zod";

const OWNERS = ["builder", "reviewer", "human"] as const;
export const ITEM_STATUSES = ["todo", "in_progress", "done", "blocked"] as const;

const texts = z.array(z.string());
const version = z.literal(1).meta({ type: "integer" });

export const agentStateSchema = z.strictObject({
  schema_version: version,
  active_task_id: z
    .string()
    .regex(/^(T-\d{3,}|)$/)
    .nullable(),
  touched_files: texts,
  assumptions: texts.optional(),
  blockers: texts.optional(),
  next_action: z.string(),
});

const itemSchema = z.strictObject({
  id: z.string().regex(/^T-\d{3,}$/),
  goal: z.string(),
  owner: z.enum(OWNERS),
  acceptance: texts,
  status: z.enum(ITEM_STATUSES),
});

/** A board may also be the bare list of its tasks, which counts as version 1. */
export const boardSchema = z.strictObject({ schema_version: version, tasks: z.array(itemSchema) });

export const WORKBENCH_FILES = ["agent_state", "task_board"] as const;
export type WorkbenchFile = (typeof WORKBENCH_FILES)[number];

export const BUILT_IN_SCHEMAS = { agent_state: agentStateSchema, task_board: boardSchema };

export const pathOf = (file: WorkbenchFile) => `${file}.json`;
export const schemaPathOf = (file: WorkbenchFile) => `schemas/${file}.schema.json`;
export const MIGRATIONS_PATH = "tools/migrate_state.mjs";
