// What schemas/ holds, for editors and other tools.
import { type ZodType, z } from "zod";
import { needsShape, STATUSES } from "@/lib/platform/workflow/lifecycle";
import { interviewSchema } from "./devctl/format";
import { v6Schema } from "./devflow/schema";
import { agentStateSchema, boardSchema } from "./workbench/schema";

const atStatus = (...statuses: string[]) => ({ properties: { status: { enum: statuses } } });
const RESUMING = ["resumeTo", "resumeReason"];

/** The rules that `v6Schema` has as a refinement, which cannot be converted. */
const BY_STATUS = [
  {
    anyOf: [
      { ...atStatus("blocked"), required: RESUMING },
      { not: { anyOf: [atStatus("blocked"), ...RESUMING.map((field) => ({ required: [field] }))] } },
    ],
  },
  { anyOf: [{ not: atStatus("awaiting_approval") }, { required: ["contractDigest"] }] },
  { anyOf: [{ not: atStatus(...STATUSES.filter(needsShape)) }, { required: ["shape"] }] },
];

function jsonSchemaOf(title: string, schema: ZodType, more = {}) {
  const { $schema, ...rules } = z.toJSONSchema(schema, { reused: "ref" });
  return { $schema, title, ...rules, ...more };
}

export const JSON_SCHEMAS = {
  "dev-flow-state-v6.schema.json": jsonSchemaOf("Dev Flow task state, version 6", v6Schema, { allOf: BY_STATUS }),
  "agent_state.schema.json": jsonSchemaOf("Workbench agent state", agentStateSchema),
  "task_board.schema.json": jsonSchemaOf("Workbench task board", z.union([boardSchema, boardSchema.shape.tasks])),
  "interview.schema.json": jsonSchemaOf("Setup interview", interviewSchema),
};
