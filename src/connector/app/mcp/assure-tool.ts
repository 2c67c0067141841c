import { z } from "zod";
import { requireCheckout } from "@/connector/repositories/checkout";
import { forgetRun, preparedRun, prepareRun, runIn } from "@/connector/tasks/offline-run";
import { currentTaskId } from "@/connector/tasks/sync";
import { describeAssurance, describeCommands } from "@/lib/tasks/describe";
import type { Tool } from "@/server/app/api/router-type";

const input = z.object({
  id: z.string().optional().describe("The task. Leave it out for the one planned on this branch."),
  folder: z.string().optional().describe("The worktree, if it is not the one that this session started in."),
  receipt: z.string().trim().optional().describe("What `countersign task assure --offline` printed."),
});

function worktreeAt(folder: string | undefined) {
  const [own, named] = [requireCheckout(), requireCheckout(folder)];
  if (named.commonDir !== own.commonDir) throw new Error(`${folder} is not a worktree of this session's repository.`);
  return named;
}

export const assureTool: Tool<typeof input> = {
  name: "assure_task",
  description:
    "For a sandbox in which `countersign task assure` cannot reach the server. Call this with no receipt, run the command that it gives in your shell, then call it with the receipt that the command prints. It runs nothing itself.",
  input,
  readOnly: false,
  async run({ id: named, folder, receipt }, { api }) {
    const checkout = worktreeAt(folder);
    if (!receipt) {
      const id = named ?? (await currentTaskId(api, checkout));
      const { commands, revision } = await api.task.commands.query({ id });
      prepareRun(checkout, { id, revision, commands });
      return `${describeCommands(id, commands)}\n\nCommit your work. Then run this in your shell, in ${checkout.worktree}:\n\n  countersign task assure ${id} --offline`;
    }
    const prepared = preparedRun(checkout, named);
    const run = runIn(prepared, receipt);
    const { id, revision } = prepared;
    const task = await api.task.assure.mutate({ id, revision, ...run, target: checkout.target });
    forgetRun(checkout);
    return describeAssurance(run, task);
  },
};
