import { z } from "zod";
import { SETUP, SETUP_VERSION, type SetupConfig } from "@/lib/app/setup/questions";
import type { ProjectCommand } from "@/lib/identity/projects/project";
import { idField, textField } from "@/lib/platform/fields";
import { LIMITS } from "@/lib/platform/limits";
import { contentFaults } from "@/lib/state-files/content";
import { InvalidState } from "@/lib/state-files/faults";
import { answered, isSame, progressOf } from "@/lib/state-files/interview/engine";
import type { Interview } from "@/lib/state-files/interview/record";
import { announceEngineer } from "@/server/harness/engineer/chat";
import { launchOf } from "@/server/harness/engineer/settings";
import { projects } from "@/server/identity/areas";
import { authorize } from "@/server/identity/auth/permissions";
import { write } from "@/server/identity/auth/write";
import { readProject } from "@/server/identity/projects/present";
import { harnessOf, targetOf } from "@/server/issues/target";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { loadContents } from "@/server/platform/events/contents";
import type { Transaction } from "@/server/platform/events/transaction";
import { settingsOf } from "@/server/tasks/settings";

const typed = textField("The answer", LIMITS.label);

export const answerInput = z.object({
  projectId: idField,
  question: idField,
  value: z.union([typed, z.boolean(), z.array(typed).max(100)]),
});

async function readSetup(db: Db, projectId: string) {
  const { policy, interviewRef = null } = await readProject(db, projectId);
  const harness = await harnessOf(db, projectId);
  const config: SetupConfig = {
    policy,
    acceptanceCommands: (await settingsOf(db, projectId)).acceptanceCommands,
    harness: harness.installer ?? "own",
    model: (await launchOf(db, projectId)).model,
    feedbackTarget: (await targetOf(db, projectId, harness)).chosen,
  };
  const stored = (await loadContents(db, projectId, [interviewRef]))<Interview>(interviewRef);
  return { config, interview: stored ?? { schema_version: SETUP_VERSION, answers: {} } };
}

export async function getSetup({ app: { db }, actor }: Context, { projectId }: { projectId: string }) {
  await authorize(db, actor, "read", projectId);
  const { interview, config } = await readSetup(db, projectId);
  return progressOf(SETUP, interview, config);
}

/** Runs the same commands as the settings pages, for each setting that has changed. */
async function applyConfig(transaction: Transaction, before: SetupConfig, after: SetupConfig) {
  const { db, projectId } = transaction;
  const differs = (key: keyof SetupConfig) => !isSame(before[key], after[key]);
  const run = (command: ProjectCommand) => transaction.execute(projects, projectId, command);
  const { policy, acceptanceCommands, model, feedbackTarget } = after;
  if (differs("policy")) await run({ type: "setPolicy", changes: policy });
  if (differs("acceptanceCommands")) {
    const { idleDays } = await settingsOf(db, projectId);
    await run({ type: "setTaskSettings", settings: { acceptanceRef: transaction.put(acceptanceCommands), idleDays } });
  }
  if (differs("model")) await run({ type: "setEngineer", launch: { ...(await launchOf(db, projectId)), model } });
  if (differs("feedbackTarget")) {
    await run({ type: "setFeedbackTarget", repositoryRef: feedbackTarget && transaction.put(feedbackTarget) });
  }
}

/** The answer and its settings are saved together. */
export async function answerSetup(context: Context, { projectId, question, value }: z.infer<typeof answerInput>) {
  await write(context, "administer", projectId, async (transaction) => {
    const before = await readSetup(transaction.db, projectId);
    const { config, interview } = answered(SETUP, before, { id: question, value, at: transaction.at });
    const secrets = contentFaults(value, "credentials");
    if (secrets.length > 0) throw new InvalidState("This answer cannot be kept.", secrets);
    await applyConfig(transaction, before.config, config);
    await transaction.execute(projects, projectId, {
      type: "answerSetup",
      question,
      interviewRef: transaction.put(interview),
    });
  });
  if (question === "engineer_model") announceEngineer(context.app, projectId);
  return getSetup(context, { projectId });
}
