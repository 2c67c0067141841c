import { z } from "zod";
import { type Questionnaire, questionsOn } from "../interview/engine";
import {
  budget,
  checks,
  DEFAULTS,
  type Environment,
  execution,
  modelChoice,
  type Project,
  provider,
  releaseTarget,
  word,
} from "./project";

const TAIL = ["execution", "image", "allow_native", "resources", "test_resources", "checks", "release_target"];

export const SEQUENCES = {
  1: ["repository", "worker_runner", "worker_model", "reviewer_runner", "reviewer_model", ...TAIL],
  2: ["repository", "providers", "models", "guidance", ...TAIL],
};

const question = questionsOn<Project>();
const environmentOf = ({ environments }: Project) => environments[0];
const isNative = (project: Project) => environmentOf(project).execution === "native";
export const chosenModels = ({ models }: Project) => Object.values(models ?? {});

function withEnvironment(project: Project, changes: Partial<Environment>): Project {
  const [first, ...others] = project.environments;
  return { ...project, environments: [{ ...first, ...changes }, ...others] };
}

/** A question whose answer is the key of its own name. */
const setting = (key: string, prompt: string, schema: z.ZodType) =>
  question({
    prompt,
    schema,
    apply: (project, value) => ({ ...project, [key]: value }),
    current: (project) => ({ ...DEFAULTS, ...project })[key],
  });

const roleSetting: typeof setting = (...parts) => ({
  ...setting(...parts),
  obstacle: (project) => chosenModels(project).length > 0 && "The models question has set this. Answer that instead.",
});

const guidance = z.strictObject({ style: z.string(), code: z.string() }).partial();

export const DEVCTL: Questionnaire<Project> = {
  sequences: SEQUENCES,
  questions: {
    repository: setting(
      "repository",
      "Where on GitHub does the project live? Answer owner/name.",
      z.string().regex(/^[\p{L}\p{N}_.-]+\/[\p{L}\p{N}_.-]+$/u, "Use the form owner/name."),
    ),
    worker_runner: roleSetting("worker_runner", "Which agent writes the code: codex, claude or agy?", provider),
    worker_model: roleSetting("worker_model", "On which model does that agent run?", word),
    reviewer_runner: roleSetting("reviewer_runner", "Which agent reviews the code: codex, claude or agy?", provider),
    reviewer_model: roleSetting("reviewer_model", "On which model does the reviewer run?", word),
    providers: question({
      prompt: 'Which of codex, claude and agy may be used? Answer a list, such as ["claude"].',
      schema: z.array(provider).min(1),
      apply: (project, providers) => ({
        ...project,
        providers,
        ...(chosenModels(project).some((choice) => !providers.includes(choice.provider)) && { models: {} }),
      }),
      current: ({ providers }) => providers,
      invalidates: (before, after) => (before.models === after.models ? [] : ["models"]),
    }),
    models: question({
      prompt: 'Which models work ("small") and review ("large")? Each is {"provider", "model"}; "medium" may be added.',
      schema: z.strictObject({ small: modelChoice, medium: modelChoice.optional(), large: modelChoice }),
      apply: (project, models) => ({
        ...project,
        models,
        worker_runner: models.small.provider,
        worker_model: models.small.model,
        reviewer_runner: models.large.provider,
        reviewer_model: models.large.model,
      }),
      current: ({ models }) => models,
    }),
    guidance: question({
      prompt: 'What guides the agents\' writing ("style") and code ("code")? Answer {} to keep what is set.',
      schema: guidance,
      apply: (project, value) => ({ ...project, guidance: { ...project.guidance, ...value } }),
      current: (project) => project.guidance ?? {},
    }),
    execution: question({
      prompt: "Where do tasks run: native, docker, sbx or openhands?",
      schema: execution,
      apply: (project, value) =>
        withEnvironment(project, {
          execution: value,
          allow_native: false,
          verified: false,
          private_network: value === "sbx" || value === "openhands",
        }),
      current: (project) => environmentOf(project).execution,
      invalidates: () => ["image", "allow_native"],
    }),
    image: question({
      prompt: "Which container image do they run in?",
      schema: word,
      applies: (project) => ["docker", "openhands"].includes(environmentOf(project).execution),
      apply: (project, image) => withEnvironment(project, { image, verified: false }),
      current: (project) => environmentOf(project).image,
    }),
    allow_native: question({
      prompt: "May their commands run directly on this machine: true or false?",
      schema: z.boolean(),
      applies: isNative,
      obstacle: (project) => !isNative(project) && "This is asked only while execution is native.",
      apply: (project, allow_native) => withEnvironment(project, { allow_native }),
      current: (project) => environmentOf(project).allow_native ?? false,
    }),
    resources: question({
      prompt: 'How much may they use? Answer {"max_parallel", "memory_budget_mb", "cpu_budget"}.',
      schema: z.strictObject(budget),
      apply: (project, value) => ({ ...project, ...value }),
      current(project) {
        const { max_parallel, memory_budget_mb, cpu_budget } = { ...DEFAULTS, ...project };
        return { max_parallel, memory_budget_mb, cpu_budget };
      },
    }),
    test_resources: question({
      prompt: "Which outside resources do the tests need? Answer a list of names, or [].",
      schema: z.array(word),
      apply: (project, test_resources) => withEnvironment(project, { test_resources, verified: false }),
      current: (project) => environmentOf(project).test_resources ?? [],
    }),
    checks: setting(
      "checks",
      'Which commands verify the work? Name each, as in {"test": ["npm", "test"]}.',
      checks.refine((named) => Object.keys(named).length > 0, "Name at least one check."),
    ),
    release_target: setting("release_target", "Where do releases go: github-release or none?", releaseTarget),
  },
};
