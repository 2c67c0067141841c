// These touch the worktree, so only the stdio server offers them.
import { z } from "zod";
import { requireCheckout } from "@/connector/repositories/checkout";
import { changeSchema } from "@/lib/state-files/workbench/change";
import type { Tool } from "@/server/app/api/router-type";

const root = () => requireCheckout().worktree;
const files = () => import("@/connector/state-files/workbench/files");

const tool = <Input extends z.ZodObject>(definition: Tool<Input>): Tool => definition;

export const STATE_TOOLS: Tool[] = [
  tool({
    name: "state_get",
    description:
      "Read this worktree's agent_state.json (the active task, touched files, assumptions, blockers and next action), its task_board.json, or one task of the board.",
    input: z.object({
      board: z.boolean().optional().describe("Read the whole board."),
      task: z.string().optional().describe("Read the board's task with this id."),
    }),
    readOnly: true,
    run: async (input) => (await files()).getState(root(), input),
  }),
  tool({
    name: "state_update",
    description:
      "Change agent_state.json, or a task of task_board.json (goal, owner, acceptance, status). Use this instead of editing the files: it locks, validates and writes atomically. To finish a task, run `countersign state done ID` in a shell. Store facts about the repository, never tokens, transcripts or personal data.",
    input: changeSchema,
    readOnly: false,
    run: async (input) => (await files()).updateState(root(), input),
  }),
  tool({
    name: "state_migrate",
    description:
      "Upgrade agent_state.json and task_board.json to the version of their schemas, using the committed steps in tools/migrate_state.mjs.",
    input: z.object({ dryRun: z.boolean().optional().describe("Run and check the steps, but write nothing.") }),
    readOnly: false,
    run: async ({ dryRun }) =>
      (await import("@/connector/state-files/workbench/migrate")).migrateWorkbench(root(), {
        dryRun,
        committedOnly: true,
      }),
  }),
];
