import picomatch from "picomatch";

function patternsOf(glob: string): string[] {
  const bare = glob.replace(/\/+(?:\*\*)?$/, "");
  const placed = glob.slice(0, -1).includes("/") ? bare.replace(/^\.?\//, "") : `**/${bare}`;
  // Brackets and parentheses are common in route folders, and stand for themselves.
  const literal = placed.replace(/[()[\]!+@|^$]/g, "\\$&");
  return [literal, `${literal}/**`];
}

/**
 * Reads globs much as CODEOWNERS does: a name with no slash matches at any depth, and a folder covers all that is in
 * it. Case is ignored, as it is on macOS and Windows.
 */
export function matcherOf(globs: readonly string[]): (path: string) => boolean {
  const options = { dot: true, nocase: true, windows: false, fastpaths: false };
  const patterns = globs.flatMap(patternsOf).map((pattern) => new RegExp(picomatch.makeRe(pattern, options), "is"));
  return (path) => patterns.some((pattern) => pattern.test(path));
}
