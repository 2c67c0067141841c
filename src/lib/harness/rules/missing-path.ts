import { isManagedLine } from "../blocks";
import { managedFiles } from "../ownership";
import { referencesOf } from "../references";
import { ruleInHarness } from "./rule";

const KINDS = ["context", "import", "rule", "agent", "skill", "command", "doc"] as const;

export const missingPathRule = ruleInHarness("missing-path", KINDS, function* (file, harness) {
  const { paths } = harness.facts;
  const reported = new Set<string>();
  for (const { text, line, targets } of referencesOf(file).paths) {
    // A path whose first folder is absent too is an example, or starts somewhere else.
    const startsHere = paths?.get(targets[0]?.replace(/\/.*/, "") ?? "") === "folder";
    if (!startsHere || reported.has(text) || !targets.every((path) => paths?.get(path) === "missing")) continue;
    // An installer's text names files that come later.
    if (isManagedLine(file.blocks, line) || managedFiles(harness).get(file)?.ownership === "whole-file") continue;
    reported.add(text);
    yield {
      severity: "info",
      line,
      message: `${text} does not exist.`,
      remedy: "Update the path, if the file has moved or gone.",
    };
  }
});
