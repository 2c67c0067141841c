import { z } from "zod";
import { CHAIN_ROLES } from "@/lib/platform/workflow/role-chain";
import { defineTool } from "../tool";

export const handOff = defineTool({
  name: "hand_off",
  description:
    "Only for work that is shared between roles: record that a task passes to the next one. The chain is project-manager, architect, coder, reviewer, architect, project-manager. A refusal says who can have it next.",
  input: z.object({
    taskId: z.string(),
    to: z.string().describe(`One of ${CHAIN_ROLES.join(", ")}.`),
    from: z.string().optional().describe("Your own role. The hand-off is refused if the task is not with you."),
    note: z.string().optional().describe("What the next role needs to know."),
  }),
  readOnly: true,
  run: (input, { api }) => api.handOff.record.mutate(input),
});
