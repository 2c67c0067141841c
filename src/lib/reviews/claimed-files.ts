import { groupBy } from "@/lib/platform/group";
import { lastSegment } from "@/lib/platform/paths/last-segment";
import { claimsOf } from "@/lib/platform/paths/named-paths";

/** A plan often gives a file's whole path once, and only its name after that. */
function withoutRepeats<Each extends { path: string }>(all: Each[]) {
  const byName = groupBy(all, ({ path }) => lastSegment(path));
  const isRepeat = (path: string) => !path.includes("/") && !AT_THE_TOP.test(path) && byName.get(path)?.length !== 1;
  return all.filter(({ path }) => !isRepeat(path));
}

/** These names stand for a file at the top of a repository, even beside a namesake in a folder. */
const AT_THE_TOP = /^(?:package\.json|tsconfig\.json|(?:README|CHANGELOG|CLAUDE|AGENTS)\.md|Cargo\.toml|\.gitignore)$/;

/** The paths that a plan will change or create, and those that it rules out, each with any limit to that. */
export function claimedFilesOf(markdown: string, worktree?: string) {
  const { named, ruledOut } = claimsOf(worktree ? markdown.replaceAll(`${worktree}/`, "./") : markdown, worktree);
  return {
    changed: withoutRepeats(named).map(({ path }) => path),
    ruledOut: withoutRepeats(ruledOut).map(({ path, inPart, except }) => ({ path, inPart, isRest: !!except })),
  };
}
