import { memoizeWeak } from "@/lib/platform/memoize";
import { filesOfKind, type Harness, withImports } from "../harness";
import { MAX_IMPORT_DEPTH, referencesOf } from "../references";
import { ruleInHarness } from "./rule";

/** `@scope/package` and `@someone` are no imports. */
const LOOKS_LIKE_A_FILE = /^\.{1,2}\/|\.(?:md|mdc|mdx|txt|json|ya?ml|toml)$/i;

const hopsOf = memoizeWeak((harness: Harness) =>
  withImports(harness, [...filesOfKind(harness, "context"), ...filesOfKind(harness, "rule")]),
);

export const brokenImportRule = ruleInHarness(
  "broken-import",
  ["context", "import", "rule"],
  function* (file, harness) {
    for (const { text, line, targets } of referencesOf(file).imports) {
      const imported = targets.map((path) => harness.byPath.get(path)).find(Boolean);
      if (imported && withImports(harness, [imported]).has(file)) {
        yield {
          severity: "info",
          line,
          message: `@${text} leads back to this file.`,
          remedy: "Remove one import of the cycle.",
        };
      } else if (!imported && hopsOf(harness).get(file) === MAX_IMPORT_DEPTH && LOOKS_LIKE_A_FILE.test(text)) {
        const message = `@${text} is more than ${MAX_IMPORT_DEPTH} imports deep, so it is not loaded.`;
        yield { severity: "warning", line, message, remedy: "Import it from a file nearer to CLAUDE.md." };
      } else if (
        LOOKS_LIKE_A_FILE.test(text) &&
        targets.every((path) => harness.facts.paths?.get(path) === "missing")
      ) {
        const message = `@${text} imports ${targets[0]}, which does not exist.`;
        yield { severity: "warning", line, message, remedy: "Correct the path. It starts at this file's folder." };
      }
    }
  },
);
