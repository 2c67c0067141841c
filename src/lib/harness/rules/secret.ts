import { FILE_KINDS, isPersonal } from "../paths";
import { ruleInHarness } from "./rule";

const HOLDS_VALUES = ["settings", "mcp", "hook", "tool", "context", "import", "rule"];

export const secretRule = ruleInHarness("secret", FILE_KINDS, function* ({ kind, path, secrets }, { facts }) {
  if (secrets.length === 0 || (isPersonal(path) && !facts.git?.tracked.has(path))) return;
  // Skills and docs are full of sample passwords, so there only a vendor's own format counts. All are masked.
  for (const { label, line, certain } of secrets.filter((secret) => secret.certain || HOLDS_VALUES.includes(kind))) {
    yield {
      severity: "warning",
      risk: "high",
      line,
      message: `This line ${certain ? "holds" : "seems to hold"} a credential (${label}).`,
      remedy: "Read it from an environment variable, and replace it if it was ever committed.",
    };
  }
});
