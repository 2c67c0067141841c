// Finds a token for a checkout: the given one, its own, one that another checkout has, or else a new one.
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Checkout } from "@/connector/repositories/checkout";
import { createClient } from "@/connector/repositories/client";
import { allConfigs, type CheckoutConfig, otherConfigs, saveConfig } from "@/connector/repositories/config";
import type { Connection } from "@/connector/repositories/connection";
import { failedAs } from "@/connector/repositories/request";
import { retryOnOutage } from "@/connector/reviews/wait";
import { pair, type ShowCode } from "./pair";

/** A project that one of this user's checkouts is connected to. */
export interface KnownProject {
  name: string;
  repository: string;
}

export interface SignInOptions {
  /** The name or id of the project to connect to. */
  project?: string;
  showCode: ShowCode;
  /** Resolves to the project to join, or to undefined to choose one in the browser. */
  chooseProject<Project extends KnownProject>(known: Project[]): Promise<Project | undefined>;
}

async function signInWith(connection: Connection) {
  const options = { signal: AbortSignal.timeout(10_000) };
  return { connection, identity: await createClient(connection).agent.whoami.query(undefined, options) };
}

type SignedIn = Awaited<ReturnType<typeof signInWith>>;

const signInIfValid = (connection: Connection) =>
  signInWith(connection).catch((error) => {
    if (failedAs("unauthorized", error)) return null;
    throw error;
  });

/** One for each project and member that this user's checkouts have on the server. */
async function knownProjectsAt(url: string) {
  const configs = allConfigs().filter(({ connection }) => connection.url === url);
  const byToken = new Map(configs.map((config) => [config.connection.token, config]));
  const known = new Map<string, SignedIn & KnownProject>();
  for (const { connection, setup } of byToken.values()) {
    const signedIn = await signInIfValid(connection);
    if (!signedIn) continue;
    const { project, user } = signedIn.identity;
    known.set(project.id + user.id, { ...signedIn, name: project.name, repository: basename(setup.root) });
  }
  return [...known.values()];
}

export async function signIn(url: string, checkout: Checkout, earlier: CheckoutConfig | null, options: SignInOptions) {
  const wanted = options.project?.trim().toLowerCase();
  const isWanted = ({ identity: { project } }: SignedIn) =>
    !wanted || [project.id.toLowerCase(), project.name.toLowerCase()].includes(wanted);

  const given = process.env.COUNTERSIGN_TOKEN?.trim();
  if (given) {
    const signedIn = await signInIfValid({ url, token: given });
    if (signedIn && isWanted(signedIn)) return signedIn;
    const cause = signedIn ? "COUNTERSIGN_TOKEN is for another project" : `${url} does not accept COUNTERSIGN_TOKEN`;
    throw new Error(`${cause}. Unset it to connect with a code.`);
  }
  const own = earlier?.connection.url === url && (await signInIfValid(earlier.connection));
  if (own && isWanted(own)) return own;

  // A checkout whose token was revoked stays in its project.
  const isRenewal = own === null && !wanted;
  const known = (await knownProjectsAt(url)).filter((each) =>
    isRenewal ? each.identity.project.id === earlier?.setup.projectId : isWanted(each),
  );
  const chosen = (wanted || isRenewal) && known.length === 1 ? known[0] : await options.chooseProject(known);
  if (chosen) return chosen;
  const connection = await pair(url, checkout, options.showCode);
  const paired = await retryOnOutage(() => signInWith(connection));
  if (isWanted(paired)) return paired;
  await revokeToken(paired.connection);
  throw new Error(
    `The code was confirmed for ${paired.identity.project.name}, not for the project that --project names.`,
  );
}

export async function signInAfterMove(url: string, { token }: Connection) {
  const signedIn = await signInIfValid({ url, token });
  if (signedIn) return signedIn;
  throw new Error(
    `${url} does not know this checkout. Restore the backup there first, or leave out --moved to pair again.`,
  );
}

/** A token that was made in the browser is kept, since it may be in use elsewhere. */
async function revokeToken(connection: Connection): Promise<"revoked" | "kept" | "unreachable"> {
  try {
    const signal = AbortSignal.timeout(3_000);
    return (await createClient(connection).agent.disconnect.mutate(undefined, { signal })).revoked ? "revoked" : "kept";
  } catch (error) {
    return failedAs("unauthorized", error) ? "revoked" : "unreachable";
  }
}

/** Gives up a token that a checkout no longer uses, unless another one still does. */
export const signOut = async (stateFolder: string, connection: Connection) =>
  otherConfigs(stateFolder).some((other) => other.connection.token === connection.token)
    ? ("shared" as const)
    : revokeToken(connection);

/** Passes a checkout's new address or token on to those that shared its earlier one, if that no longer works. */
export async function updateSharers(earlier: CheckoutConfig, { connection, setup }: CheckoutConfig) {
  const sharers = otherConfigs(earlier.folder).filter((other) =>
    isDeepStrictEqual(other.connection, earlier.connection),
  );
  if (sharers.length === 0 || isDeepStrictEqual(connection, earlier.connection)) return;
  const hasMoved = connection.token === earlier.connection.token;
  const isRenewed = async () =>
    setup.projectId === earlier.setup.projectId && !(await signInIfValid(earlier.connection));
  if (hasMoved || (await isRenewed().catch(() => false)))
    for (const other of sharers) saveConfig({ ...other, connection });
}
