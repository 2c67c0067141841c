import { groupBy } from "@/lib/platform/group";
import { normalize } from "@/lib/platform/markdown/source";
import { lastSegment } from "@/lib/platform/paths/last-segment";
import { isSurelyPath } from "@/lib/platform/paths/mentions";
import { claimsOf } from "@/lib/platform/paths/named-paths";
import { backgroundLinesOf } from "./background-lines";

/** A plan often gives a file's whole path once, and only its name after that. */
function withoutRepeats<Each extends { path: string }>(all: Each[]) {
  const byName = groupBy(all, ({ path }) => lastSegment(path));
  const isRepeat = (path: string) => !path.includes("/") && !AT_THE_TOP.test(path) && byName.get(path)?.length !== 1;
  return all.filter(({ path }) => !isRepeat(path));
}

/** These names stand for a file at the top of a repository, even beside a namesake in a folder. */
const AT_THE_TOP = /^(?:package\.json|tsconfig\.json|(?:README|CHANGELOG|CLAUDE|AGENTS)\.md|Cargo\.toml|\.gitignore)$/;

const topOf = (path: string) => path.slice(0, path.indexOf("/"));

/** Leaves out words such as try/catch and /quit. A path with no extension must start in a likely folder. */
function withoutPhrases(paths: string[]) {
  const tops = new Set(["bin", "lib", "scripts", "src", ...paths.filter(isSurelyPath).map(topOf).filter(Boolean)]);
  return paths.filter((path) => isSurelyPath(path) || tops.has(topOf(path)) || /^[^/]+\/.+\//.test(path));
}

/** The paths that a plan will change or create, and those that it rules out, each with any limit to that. */
export function claimedFilesOf(markdown: string, worktree?: string) {
  // The worktree's name may hold spaces, which would split a path.
  const source = normalize(worktree ? markdown.replaceAll(`${worktree}/`, "./") : markdown);
  const { named, ruledOut } = claimsOf(source, worktree, backgroundLinesOf(source));
  return {
    changed: withoutPhrases(withoutRepeats(named).map(({ path }) => path)),
    ruledOut: withoutRepeats(ruledOut).map(({ path, inPart, except }) => ({ path, inPart, isRest: !!except })),
  };
}
