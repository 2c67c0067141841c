import { referencesOf } from "../references";
import { ruleInHarness } from "./rule";

// An agent's or a command's links are mostly samples of what it is to write.
const KINDS = ["context", "import", "rule", "skill", "doc"] as const;

export const brokenLinkRule = ruleInHarness("broken-link", KINDS, function* (file, { facts }) {
  for (const { text, line, targets } of referencesOf(file).links) {
    if (!targets.every((path) => facts.paths?.get(path) === "missing")) continue;
    yield {
      severity: "warning",
      line,
      message: `The link to ${text} leads nowhere.`,
      remedy: "Correct the link, or add the file.",
    };
  }
});
