import { z } from "zod";
import { editSchema } from "@/lib/harness/change-sets/proposal";
import { defineTool } from "../tool";
import { awaitDecision, waitSeconds } from "./reviews";

const GO_ON = "Go on with your other work. Only if that depends on it, call wait_for_decision with this id and digest.";

export const proposeChangeSet = defineTool({
  name: "propose_changes",
  description:
    "Propose a change to the repository's harness: CLAUDE.md, AGENTS.md, agents, skills, commands, rules, hooks, settings and harness docs. Do not edit those files yourself. People review the diff, and Countersign writes and commits what they approve. Managed blocks cannot be changed. Keep each [masked:…] value as it is.",
  input: z.object({
    title: z.string().describe("One line in the imperative. It becomes the commit's subject."),
    summary: z.string().optional().describe("Why the change is needed, in Markdown."),
    riskNotes: z.string().optional().describe("What could go wrong."),
    files: z.array(editSchema),
    revises: z
      .string()
      .optional()
      .describe("The id of the change set that this replaces. Give all of its files again."),
    taskId: z.string().optional(),
    worktreeId: z.string().optional().describe("Only if you are told to choose a worktree."),
    waitSeconds: waitSeconds.unwrap().default(0),
  }),
  readOnly: true,
  async run({ waitSeconds, revises, files, ...wording }, context) {
    const { api, source, readBases } = context;
    const draft = (await readBases?.(files)) ?? { files };
    const proposal = { ...wording, ...source, ...draft, revises: revises ? { id: revises } : undefined };
    return awaitDecision(context, await api.changeSet.propose.mutate(proposal), waitSeconds, GO_ON);
  },
});

export const changeSetTools = [proposeChangeSet];
