import type { Summary } from "../report";

/** What a bootstrap can write. VCM's generated files come from its own tools, which are the repository's code. */
export const unwrittenIn = ({ checks }: Summary["bootstrap"]) =>
  checks.filter(({ state, path }) => state !== "ok" && path.endsWith(".md")).map(({ path }) => path);
