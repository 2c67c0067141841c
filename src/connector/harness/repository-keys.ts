import { digestOfText } from "@/lib/digest";
import { ask } from "./git-objects";

/** The host and path, however the address is written, and without any user or password. */
const originOf = (address: string) =>
  address
    .trim()
    .replace(/^(?:\w+:\/\/)?(?:[^/]*@)?([^/:]+)(?::\d+(?=\/))?[:/]+/, "$1/")
    .replace(/(?:\.git)?\/*$/, "")
    .toLowerCase();

/** What tells that two clones are one repository. A shallow clone has lost its first commit, but keeps its origin. */
export async function repositoryKeysOf(commonDir: string): Promise<string[]> {
  const [roots, origin] = await Promise.all([
    ask(commonDir, ["rev-list", "--max-parents=0", "HEAD"]),
    ask(commonDir, ["config", "remote.origin.url"]),
  ]);
  return [...roots.split("\n").slice(-5), originOf(origin)].filter(Boolean).map(digestOfText);
}
