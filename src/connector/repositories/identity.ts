// Identifies a clone's repository. The result is stored, so that hooks need not run git.
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { readStored, storeIfWritable } from "@/connector/platform/files";
import type { Identity } from "@/lib/identity/projects/repository-identity";
import { hostedRemoteOf } from "@/lib/repositories/remote";
import { outputLines, type Place, USUAL_DEFAULT_BRANCHES } from "./git";
import { headOf, readGit, readGitOrEmpty } from "./git-objects";
import type { Layout } from "./layout";
import { hostBehindAlias } from "./ssh-alias";

/** How far a chain of clones of local folders is followed. */
const MAX_LOCAL_ORIGINS = 3;
const DEFAULT_BRANCH_REFS = [
  ...["HEAD", ...USUAL_DEFAULT_BRANCHES].map((name) => `refs/remotes/origin/${name}`),
  ...USUAL_DEFAULT_BRANCHES.map((name) => `refs/heads/${name}`),
];

/** `tip` is the commit that the root was found from, so that a long history is walked only when it has changed. */
type Found = Identity & { tip: string };

/** Uses the default branch, so that an orphan branch such as gh-pages does not look like another repository. */
async function tipOf(place: Place) {
  const lines = outputLines(
    await readGit(place, ["for-each-ref", "--format=%(refname) %(objectname)", ...DEFAULT_BRANCH_REFS]),
  );
  const tips = new Map(lines.map((line) => line.split(" ") as [string, string]));
  return DEFAULT_BRANCH_REFS.map((ref) => tips.get(ref)).find(Boolean) ?? headOf(place);
}

/** By first parents, so that merging another history in changes nothing. */
async function rootOf(place: Place, tip: string): Promise<string | null> {
  const root = (
    await readGitOrEmpty(place, ["--no-replace-objects", "rev-list", "--first-parent", "--max-parents=0", tip, "--"])
  ).trim();
  // A shallow clone's first commit still has a parent header, so it is not the real root.
  const commit = root && (await readGitOrEmpty(place, ["--no-replace-objects", "cat-file", "commit", root]));
  return /^tree \w+\nauthor /.test(commit) ? root : null;
}

/** The address of `origin`, or of the only remote: as git would use it, and as it was written. */
async function addressesOf(place: Place): Promise<string[]> {
  const entries = outputLines(await readGitOrEmpty(place, ["config", "--get-regexp", "^remote\\..*\\.url$"]));
  const remotes = entries.map((entry) => /^remote\.(\S+)\.url (.*)/.exec(entry)?.slice(1) ?? []);
  const [name, written] = remotes.find(([name]) => name === "origin") ?? (remotes.length === 1 ? remotes[0] : []) ?? [];
  return name && written
    ? [(await readGitOrEmpty(place, ["remote", "get-url", "--", name])).trim() || written, written]
    : [];
}

/** A remote's relative path starts at `base`. */
async function askGit(
  place: Place,
  base: string,
  earlier: Found | null,
  originsLeft = MAX_LOCAL_ORIGINS,
): Promise<Found> {
  const [tip, addresses] = await Promise.all([tipOf(place), addressesOf(place)]);
  const root = tip ? (tip === earlier?.tip && earlier.root) || (await rootOf(place, tip)) : null;
  const hosted = addresses.find((address) => hostedRemoteOf(address));
  const remote = hosted ? hostedRemoteOf(hosted, await hostBehindAlias(hosted)) : null;
  const [local] = addresses;
  if (remote || !local || originsLeft === 0) return { tip, root, remote };
  // A clone of a local folder inherits that folder's remote, and its root if it has none.
  const path = local.startsWith("file:///") ? fileURLToPath(local) : resolve(base, local);
  const origin = await askGit(path, path, { tip, root, remote }, originsLeft - 1).catch(() => null);
  return { tip, root: root ?? origin?.root ?? null, remote: origin?.remote ?? null };
}

const identityFile = (stateFolder: string) => join(stateFolder, "repository.json");

export function storedIdentity(stateFolder: string): Identity | undefined {
  const found = readStored<Found>(identityFile(stateFolder));
  return found ? { root: found.root, remote: found.remote } : undefined;
}

export async function refreshIdentity(
  repository: Pick<Layout, "root" | "commonDir">,
  stateFolder: string,
): Promise<Identity> {
  const earlier = readStored<Found>(identityFile(stateFolder));
  const found = await askGit(repository, repository.root, earlier).catch(
    () => earlier ?? { tip: "", root: null, remote: null },
  );
  if (!isDeepStrictEqual(found, earlier)) storeIfWritable(identityFile(stateFolder), found);
  return { root: found.root, remote: found.remote };
}
