import { isPersonal } from "../paths";
import { ruleInHarness } from "./rule";

export const personalFileRule = ruleInHarness(
  "personal-file",
  ["settings", "context"],
  function* ({ path }, { facts }) {
    if (!isPersonal(path) || !facts.git?.tracked.has(path)) return;
    const remedy = `Run \`git rm --cached ${path}\`, and add it to .gitignore.`;
    yield { severity: "warning", message: "This file is meant to be personal, but it is committed.", remedy };
  },
);
