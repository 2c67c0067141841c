import { readFileSync } from "node:fs";

/** The path and text of each file in one of the corpus's bundles. */
export function filesOf(bundle: string): [string, string][] {
  const origins = JSON.parse(readFileSync(new URL(`../../../shared/data/${bundle}`, import.meta.url), "utf8"));
  return [origins]
    .flat()
    .flatMap(({ files }) => Object.entries(files).map(([path, { content }]) => [path, content ?? ""]));
}
