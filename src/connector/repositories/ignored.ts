import { entryAt } from "@/connector/platform/files";
import { foldersAbove } from "@/lib/platform/paths/folders";
import { git, nullIfNone, outputFields } from "./git";

/** Tracked files too. A leading "./" keeps a name that begins with a colon from being read as a pattern. */
export async function ignoredAmong(worktree: string, paths: string[]) {
  // Git refuses to answer for a path whose folder has become a link.
  const isBehindLink = (path: string) => foldersAbove(path).some((each) => entryAt(worktree, each)?.isSymbolicLink());
  const input = paths.map((path) => (isBehindLink(path) ? "" : `./${path}\0`)).join("");
  const output =
    input && (await git(worktree, ["check-ignore", "--no-index", "-z", "--stdin"], { input }).catch(nullIfNone));
  return new Set(outputFields(output ?? "").map((path) => path.replace(/^\.\//, "")));
}
