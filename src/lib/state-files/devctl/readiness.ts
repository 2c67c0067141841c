// Whether a configured project can start work. Messages name places, never stored values.
import { type Loose, objectIn, objectsIn, textIn } from "@/lib/platform/loose";
import { readTimestamp } from "../interview/timestamp";
import { DEFAULT_RESOURCES, DEFAULTS, PROVIDERS_PATH, type Project } from "./project";

const FRESH_FOR_MS = 24 * 3_600_000;

/** Why the chosen models cannot be relied on, going by the provider checks that devctl has recorded. */
export function modelFault({ providers = [], models = {} }: Project, reports: unknown, now: number): string | null {
  function isFresh(time: unknown) {
    const { ms = 0, hasZone } = readTimestamp(textIn(time)) ?? {};
    return hasZone && ms <= now && now - ms <= FRESH_FOR_MS;
  }
  const reportOf = (name: string): Loose => objectIn(objectIn(reports)[name]);
  const proofs = objectIn(reportOf("agy").model_verifications);
  const again = "Run `devctl providers`.";

  for (const name of providers) {
    const { checked_at, authenticated } = reportOf(name);
    if (!isFresh(checked_at)) return `${PROVIDERS_PATH} has no check of ${name} from the last 24 hours. ${again}`;
    const isSignedIn = name === "agy" ? Object.values(proofs).some(isFresh) : authenticated === true;
    if (!isSignedIn) return `${name} was not signed in at its last check. ${again}`;
  }
  for (const [tier, { provider, model }] of Object.entries(models)) {
    if (!providers.includes(provider)) return `The ${tier} model's provider is not among the chosen providers.`;
    const isListed = objectsIn(reportOf(provider).models).some(({ id }) => id === model);
    if (!isListed) return `The ${tier} model is not in its provider's catalogue in ${PROVIDERS_PATH}.`;
    if (provider === "agy" && !isFresh(proofs[model]))
      return `The ${tier} model has no proof from the last 24 hours. ${again}`;
  }
  return null;
}

const messagesIf = (...notes: [unknown, string][]) => notes.flatMap(([holds, message]) => (holds ? [message] : []));

export function assessProject(stored: Project) {
  const project = { ...DEFAULTS, ...stored };
  const [agyWorks, agyReviews] = [project.worker_runner === "agy", project.reviewer_runner === "agy"];
  const lacksModel = (agyWorks && !project.worker_model) || (agyReviews && !project.reviewer_model);
  const blockers = messagesIf([lacksModel, "agy needs a model. Answer the question for it."]);
  const warnings = messagesIf([agyReviews, "Only its instructions keep an agy reviewer from writing."]);

  for (const [index, environment] of project.environments.entries()) {
    const { execution, allow_native, private_network = true, verified } = environment;
    const { memory_mb, cpu } = { ...DEFAULT_RESOURCES, ...environment.resources };
    const here = (message: string) => `/environments/${index}: ${message}`;
    blockers.push(
      ...messagesIf(
        [agyWorks && execution !== "docker", "An agy worker needs Docker. Answer execution."],
        [execution === "native" && !allow_native, "Native execution is not allowed. Answer allow_native or execution."],
        [
          execution === "docker" && private_network,
          "A private network cuts Docker off from the model. Answer execution.",
        ],
        [memory_mb > project.memory_budget_mb, "It needs more memory than the budget has. Answer resources."],
        [cpu > project.cpu_budget, "It needs more CPU than the budget has. Answer resources."],
      ).map(here),
    );
    warnings.push(
      ...messagesIf(
        [!verified, "No trial has verified it."],
        [agyReviews && execution === "native", "The agy reviewer can write outside its clone unnoticed."],
      ).map(here),
    );
  }
  return { blockers, warnings };
}
