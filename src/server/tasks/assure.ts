import { LRUCache } from "lru-cache";
import { z } from "zod";
import { commitField } from "@/lib/platform/fields";
import { Refusal } from "@/lib/platform/refusal";
import { sourceFields } from "@/lib/reviews/source";
import { acceptanceOf, commandsOfContract, commandsOfPlan } from "@/lib/tasks/acceptance";
import type { ContractContent } from "@/lib/tasks/contract-kind";
import { requireAssurable } from "@/lib/tasks/decide";
import type { Task } from "@/lib/tasks/task";
import { requireOwnTask } from "@/server/identity/auth/permissions";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { loadContent } from "@/server/platform/events/contents";
import { onErasure } from "@/server/platform/events/erased";
import { identifyTarget } from "@/server/repositories/identify";
import { findReview, versionOf } from "@/server/reviews/find";
import { changeInput, changeTask } from "./change";
import { readTask } from "./find";
import { placeOf, runOnTask } from "./run";
import { settingsOf } from "./settings";

export const assureInput = changeInput.extend({
  commit: commitField,
  results: z.array(z.object({ command: z.string(), exitCode: z.int().nullable(), durationMs: z.int().min(0) })),
  target: sourceFields.target,
});

// Keyed by the content's digest, so only an erasure makes an entry stale.
const parsed = new LRUCache<string, string[]>({ max: 1_000 });
onErasure(() => parsed.clear());

/** Only what the team approved here: a receipt found in a file makes no command safe to run. */
async function approvedCommands(db: Db, projectId: string, { approval }: Task): Promise<string[]> {
  if (!approval?.review) return [];
  const { snapshot: review } = await findReview(db, approval.review.id);
  const { contentRef } = versionOf(review, approval.review.version);
  const known = parsed.get(contentRef);
  if (known) return known;
  const content = await loadContent<string | ContractContent>(db, projectId, contentRef);
  const commands = typeof content === "string" ? commandsOfPlan(content) : commandsOfContract(content.contract);
  parsed.set(contentRef, commands);
  return commands;
}

export const acceptanceFor = async (db: Db, projectId: string, task: Task) =>
  acceptanceOf((await settingsOf(db, projectId)).acceptanceCommands, await approvedCommands(db, projectId, task));

async function commandsToRun(db: Db, projectId: string, task: Task) {
  requireAssurable(task);
  const commands = await acceptanceFor(db, projectId, task);
  if (commands.length > 0) return commands;
  throw new Refusal(
    "conflict",
    'This task has no acceptance command, so it cannot be done. An owner can set one in the project\'s settings, or a plan can list them in a shell block under an "Acceptance" heading.',
  );
}

/** What to run, or why nothing can be. */
export async function beginAssurance(context: Context, { id }: { id: string }) {
  const { projectId, snapshot: task } = await readTask(context, id);
  requireOwnTask(context.actor, task);
  return { revision: task.revision, commands: await commandsToRun(context.app.db, projectId, task) };
}

export const recordAssurance = (context: Context, { commit, results, target, ...input }: z.infer<typeof assureInput>) =>
  changeTask(context, input, async (transaction, task) => {
    const commands = await commandsToRun(transaction.db, transaction.projectId, task);
    if (
      results.length !== commands.length ||
      commands.some(({ command }, index) => command !== results[index]?.command)
    ) {
      throw new Refusal(
        "conflict",
        "These are not the task's acceptance commands. If they have changed, run them again.",
      );
    }
    const run = { commit, passed: results.every(({ exitCode }) => exitCode === 0), runRef: transaction.put(results) };
    const place = placeOf(transaction, target && (await identifyTarget(transaction, target)));
    await runOnTask(transaction, task, { type: "assure", ...run, ...place });
  });
