// Glob libraries backtrack, and globs here come from agents too. Each wildcard below commits to its first fit, which
// loses no match, so time stays linear however many there are.

/** "a.{b,c}" gives "a.b" and "a.c". Only the first pair of braces is read. */
function alternativesOf(glob: string): string[] {
  const [, before, choices, after] = /^([^{]*)\{([^}]*)\}(.*)$/.exec(glob) ?? [];
  return choices === undefined ? [glob] : choices.split(",").map((choice) => `${before}${choice}${after}`);
}

function patternOf(glob: string): RegExp {
  let groups = 0;
  const committed = (source: string) => `(?=(?<g${++groups}>${source}))\\k<g${groups}>`;

  function name(segment: string): string {
    // Brackets and parentheses are common in route folders, and stand for themselves.
    const [first, ...rest] = segment
      .split(/\*+/)
      .map((text) => text.replace(/[^\w?]/g, "\\$&").replaceAll("?", "[^/]"));
    const last = rest.pop();
    const middle = rest.map((text) => committed(`[^/]*?${text}`)).join("");
    return `(?=[^/])${first}${middle}${last === undefined ? "" : `[^/]*${last}`}(?:/|$)`;
  }

  const placed = glob.slice(0, -1).includes("/") ? glob.replace(/^\.\//, "") : `**/${glob}`;
  const [first, ...rest] = placed
    .split(/(?<=^|\/)\*\*(?=\/|$)/)
    .map((run) => run.split("/").filter(Boolean).map(name).join(""));
  return new RegExp(`^${first}${rest.map((run) => committed(`(?:[^/]*/)*?${run}`)).join("")}`, "i");
}

/**
 * Reads globs much as CODEOWNERS does: a name with no slash matches at any depth, and a folder covers all that is in
 * it. Case is ignored, as it is on macOS and Windows.
 */
export function matcherOf(globs: readonly string[]): (path: string) => boolean {
  const patterns = globs
    .flatMap(alternativesOf)
    .filter(Boolean)
    .map((glob) => patternOf(glob.normalize()));
  return (path) => {
    const composed = path.normalize();
    return patterns.some((pattern) => pattern.test(composed));
  };
}
