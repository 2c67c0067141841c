// Works out which entry of a commit a plan means by a path.
import { groupBy } from "@/lib/platform/group";
import { foldersAbove } from "@/lib/platform/paths/folders";
import { lastSegment } from "@/lib/platform/paths/last-segment";
import { isSafePath } from "@/lib/platform/paths/safe-path";
import { isCredentialFile } from "../validation/rules/sensitive-paths";
import type { Found } from "./operations";

export type Tree = Map<string, "file" | "folder" | "link">;

const withoutSlash = (path: string) => path.replace(/\/$/, "");
const byName = (paths: Iterable<string>) => groupBy([...paths], (path) => lastSegment(withoutSlash(path)));

/** Finds up to two longer paths that end in a given one. Thousands may share a name, so each name is indexed once. */
function finderOfLonger(paths: Iterable<string>) {
  const namesakes = byName(paths);
  const byEnding = new Map<string, string[]>();
  return (path: string) => {
    const name = lastSegment(path);
    for (const each of namesakes.get(name) ?? []) {
      const whole = withoutSlash(each);
      for (let at = whole.indexOf("/"); at >= 0; at = whole.indexOf("/", at + 1)) {
        const ending = whole.slice(at + 1);
        byEnding.set(ending, [...(byEnding.get(ending) ?? []), each].slice(0, 2));
      }
    }
    namesakes.delete(name);
    return byEnding.get(path) ?? [];
  };
}

/** `mentioned` is from `pathsMentionedIn`, and `folder` is where the agent ran, from the top of the worktree. */
export function createResolver(tree: Tree, mentioned: Map<string, boolean>, folder: string) {
  const mentions = byName(mentioned.keys());
  const [entriesEndingIn, mentionsEndingIn] = [finderOfLonger(tree.keys()), finderOfLonger(mentioned.keys())];

  /** More than one if the plan does not say which. */
  function meaningsOf(written: string): string[] {
    const path = withoutSlash(written);
    if (mentioned.get(written)) return [path];
    const exact = [...(folder ? [`${folder}/${path}`] : []), path].find((each) => tree.has(each));
    if (exact) return [exact];
    // A plan often gives a file's whole path once, and only its name after that.
    const [longer, ...others] = mentionsEndingIn(path);
    if (longer && others.length === 0) return meaningsOf(longer);
    const deeper = entriesEndingIn(path);
    return deeper.length > 0 ? deeper : [path];
  }

  function stateOf(path: string): Found["state"] {
    if (foldersAbove(path).some((each) => tree.get(each) === "link")) return "link";
    const entry = tree.get(path);
    return entry !== "folder" && isCredentialFile(path) ? "credential" : (entry ?? "new");
  }

  /** Takes a path as the plan wrote it, or as an earlier answer gave it. */
  return (asked: string): Found => {
    const isMeant = (written: string) => meaningsOf(written).join("\0") === asked;
    const [path, ...others] = mentioned.has(asked)
      ? meaningsOf(asked)
      : mentions.get(lastSegment(asked))?.some(isMeant)
        ? [asked]
        : [];
    if (!path || !isSafePath(path)) return { state: "unnamed", path: asked };
    return others.length > 0 ? { state: "ambiguous", path: asked } : { state: stateOf(path), path };
  };
}
