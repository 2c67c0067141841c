import { readBlobs, readGitOrEmpty } from "@/connector/repositories/git-objects";
import type { Facts } from "@/lib/harness/harness";
import { INSTALLERS, type Installer } from "@/lib/harness/installers";
import { readManifest } from "@/lib/harness/manifest";
import { contentOf } from "./read";

/** The last commit that changed the manifest's version, or that carries the installer's subject. */
async function findInstallation(worktree: string, head: string, installer: Installer) {
  const { manifest, commitSubject } = INSTALLERS[installer];
  const newest = async (...args: string[]) =>
    (await readGitOrEmpty(worktree, ["log", "-1", "--format=%H", ...args])).trim();
  const byVersion = await newest("-GharnessVersion", "--no-textconv", head, "--", manifest);
  if (!byVersion) return null;
  const later = await readGitOrEmpty(worktree, [
    "log",
    "--format=%H %s",
    "-F",
    `--grep=${commitSubject}`,
    `${byVersion}..${head}`,
    "--",
  ]);
  return (
    later
      .split("\n")
      .find((line) => line.endsWith(` ${commitSubject}`))
      ?.split(" ")[0] ?? byVersion
  );
}

/** How git, GitHub and GitLab mark a squash commit. */
const SQUASH_SUBJECT = /^Squashed commit of the following:| \(#\d+\)$/;
const SQUASH_TRAILER = /^See merge request \S*!\d+$/m;

/** A squash commit, or a shallow clone's first commit, can mix later edits into the installation. */
async function mayHoldEdits(worktree: string, commit: string) {
  const raw = await readGitOrEmpty(worktree, ["cat-file", "commit", commit]);
  const [header = "", subject = "", ...body] = raw.split("\n\n");
  if (SQUASH_SUBJECT.test(subject.trim()) || body.some((text) => SQUASH_TRAILER.test(text))) return true;
  // A shallow clone's first commit still has a parent header, but `log` shows no parent.
  return (
    /^parent /m.test(header) &&
    (await readGitOrEmpty(worktree, ["log", "-1", "--format=%P", commit, "--"])).trim() === ""
  );
}

/** The managed files as they were installed. `files` pairs each path in the manifest with the real one. */
export async function readBaseline(
  worktree: string,
  head: string,
  installer: Installer,
  files: [string, string][],
  maskKey: string,
): Promise<Facts["baseline"]> {
  const commit = await findInstallation(worktree, head, installer);
  if (!commit) return;
  const { manifest } = INSTALLERS[installer];
  const pairs = [[manifest, manifest] as const, ...files];
  const blobs = await readBlobs(
    worktree,
    pairs.map(([, real]) => `${commit}:${real}`),
  );
  const texts = new Map<string, string>();
  for (const [path, real] of pairs) {
    const bytes = blobs.get(`${commit}:${real}`);
    if (bytes) texts.set(path, contentOf(path, bytes, maskKey).text ?? "");
  }
  const version = readManifest(texts.get(manifest) ?? "")?.version;
  return version ? { commit, version, texts, mayHoldEdits: await mayHoldEdits(worktree, commit) } : undefined;
}
