// The interview that guides a project's set-up in the browser. Nothing waits for it: every setting has a default.
import { z } from "zod";
import { INSTALLER_IDS, type Installer } from "@/lib/harness/installers";
import { type Approvals, PRESET_NAMES, presetOf, withPreset } from "@/lib/identity/projects/approval-presets";
import { type Launch, launchSchema } from "@/lib/identity/projects/engineer-launch";
import type { Policy } from "@/lib/identity/projects/policy";
import { repositoryField } from "@/lib/issues/schema";
import { lineField } from "@/lib/platform/fields";
import { type Questionnaire, questionsOn } from "@/lib/state-files/interview/engine";
import { MAX_COMMAND_LENGTH, MAX_COMMANDS } from "@/lib/tasks/acceptance";

export interface SetupConfig {
  policy: Approvals & Pick<Policy, "requirePlan">;
  acceptanceCommands: string[];
  /** What the connectors found. No answer changes that, so an answer is stale until a scan confirms it. */
  harness: Installer | "own";
  model: Launch["model"];
  feedbackTarget: string | null;
}

const question = questionsOn<SetupConfig>();

/** An answer is never null, so the empty text stands for the default. */
const orDefault = (schema: z.ZodType<string, string>) =>
  z
    .string()
    .trim()
    .transform((text) => text || null)
    .pipe(schema.nullable());

export const SETUP_VERSION = 1;

export const SETUP: Questionnaire<SetupConfig> = {
  sequences: {
    [SETUP_VERSION]: ["approval", "require_plan", "acceptance", "harness", "engineer_model", "feedback_target"],
  },
  questions: {
    approval: question({
      prompt: "Who approves a plan?",
      schema: z.enum(PRESET_NAMES),
      apply: (config, name) => ({ ...config, policy: withPreset(config.policy, name) }),
      current: ({ policy }) => presetOf(policy),
    }),
    require_plan: question({
      prompt: "Must an agent have an approved plan before it writes?",
      schema: z.boolean(),
      apply: (config, requirePlan) => ({ ...config, policy: { ...config.policy, requirePlan } }),
      current: ({ policy }) => policy.requirePlan,
    }),
    acceptance: question({
      prompt: "Which commands show that a task is done?",
      schema: z.array(lineField(MAX_COMMAND_LENGTH)).max(MAX_COMMANDS),
      apply: (config, commands) => ({ ...config, acceptanceCommands: [...new Set(commands)] }),
      current: ({ acceptanceCommands }) => acceptanceCommands,
    }),
    harness: question({
      prompt: "Which harness steers your agents?",
      schema: z.enum([...INSTALLER_IDS, "own"]),
      apply: (config, harness) => ({ ...config, harness }),
      current: ({ harness }) => harness,
      // Where feedback goes by default depends on whose harness it is.
      invalidates: (before, after) => (before.harness === after.harness ? [] : ["feedback_target"]),
    }),
    engineer_model: question({
      prompt: "Which model runs the Harness Engineer?",
      schema: orDefault(launchSchema.shape.model.unwrap()),
      apply: (config, model) => ({ ...config, model }),
      current: ({ model }) => model ?? "",
    }),
    feedback_target: question({
      prompt: "Where do issues about the harness go?",
      schema: orDefault(repositoryField),
      apply: (config, feedbackTarget) => ({ ...config, feedbackTarget }),
      current: ({ feedbackTarget }) => feedbackTarget ?? "",
    }),
  },
};
