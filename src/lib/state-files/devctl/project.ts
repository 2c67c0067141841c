// `.devctl/project.json`: the configuration that the answers in `.devctl/interview.json` produce.
import { z } from "zod";

export const INTERVIEW_PATH = ".devctl/interview.json";
export const PROJECT_PATH = ".devctl/project.json";
export const PROVIDERS_PATH = ".devctl/providers.json";

export const word = z.string().regex(/^[^\s\p{Cc}]+$/u, "Use one word, without spaces.");
export const provider = z.enum(["codex", "claude", "agy"]);
export const execution = z.enum(["native", "docker", "sbx", "openhands"]);
export const releaseTarget = z.enum(["github-release", "none"]);
export const modelChoice = z.strictObject({ provider, model: word });
export const checks = z.record(
  word,
  z.array(z.string()).refine(([program]) => program?.trim(), "A check needs a program to run."),
);
export const budget = {
  max_parallel: z.int().positive(),
  memory_budget_mb: z.int().positive(),
  cpu_budget: z.number().positive(),
};

const environment = z.looseObject({
  name: z.string(),
  execution,
  image: z.string().nullish(),
  resources: z.looseObject({ memory_mb: z.int().positive(), cpu: z.number().positive() }).partial().optional(),
  private_network: z.boolean().optional(),
  test_resources: z.array(word).optional(),
  allow_native: z.boolean().optional(),
  verified: z.boolean().optional(),
});

/** Only the keys that the interview reads are checked. The others are kept as they are. */
export const projectSchema = z
  .looseObject({
    schema_version: z.literal(1, "This version is not known. Only 1 is."),
    design_path: z.string(),
    repository: z.string().nullable(),
    providers: z.array(provider),
    models: z.partialRecord(z.enum(["small", "medium", "large"]), modelChoice),
    guidance: z.looseObject({}),
    worker_runner: word,
    worker_model: word.nullable(),
    reviewer_runner: word,
    reviewer_model: word.nullable(),
    ...budget,
    checks,
    release_target: releaseTarget,
  })
  .partial()
  .extend({ environments: z.tuple([environment], environment) });

export type Project = z.infer<typeof projectSchema>;
export type Environment = z.infer<typeof environment>;

/** What a key that is left out stands for. */
export const DEFAULTS = {
  max_parallel: 2,
  memory_budget_mb: 4096,
  cpu_budget: 4,
  worker_runner: "codex",
  reviewer_runner: "claude",
  release_target: "github-release",
} as const;
export const DEFAULT_RESOURCES = { memory_mb: 2048, cpu: 1 };

export const blankProject = (name: string, design_path: string): Project => ({
  schema_version: 1,
  name,
  design_path,
  environments: [{ name: "default", workspace: "clone", execution: "native", private_network: false }],
});
