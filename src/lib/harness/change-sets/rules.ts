import { findCredentialsAndMarkers } from "@/lib/platform/credentials/remove";
import { replaceInvisible } from "@/lib/platform/markdown/invisible";
import { normalize } from "@/lib/platform/markdown/source";
import { countOf } from "@/lib/platform/text/count";
import type { Problem } from "@/lib/platform/validation/finding";
import type { Rule } from "@/lib/platform/validation/pipeline";
import type { Proposed } from "@/lib/reviews/kinds/kind";
import { placeCredentials, secretRule } from "@/lib/reviews/validation/rules/secrets";
import { mainSideOf } from "./actions";
import type { ChangeSet, FileChange } from "./change-set";
import { executionOf } from "./executes";

const eachFile = (id: string, check: (change: FileChange) => Iterable<Problem>): Rule<Proposed<ChangeSet>> => ({
  id,
  layer: "semantic",
  check: ({ content }) =>
    content.changes.flatMap((change) =>
      [...check(change)].map((problem) => ({
        ...problem,
        location: { ...problem.location, path: mainSideOf(change).real },
      })),
    ),
});

const executesRule = eachFile("executes", function* (change) {
  const message = executionOf(change);
  if (message) yield { severity: "warning", risk: "high", message, location: {} };
});

const fileSecretRule = eachFile("file-secret", ({ after }) => {
  const text = after?.text ?? "";
  return secretRule.check({ credentials: placeCredentials(text, findCredentialsAndMarkers(text)) });
});

function countHidden(text = "") {
  let count = 0;
  replaceInvisible(normalize(text), (run) => {
    count += run.length;
    return "";
  });
  return count;
}

const hiddenTextRule = eachFile("hidden-text", function* ({ before, after }) {
  const added = countHidden(after?.text) - countHidden(before?.text);
  const message = `It adds ${countOf(added, "invisible character")}, which a model reads. The diff marks them.`;
  if (added > 0) yield { severity: "warning", risk: "medium", message, location: {} };
});

/** Claude Code skips a whole settings file for one wrong value, and with it every hook, so none is ever written. */
const gainedRule: Rule<Proposed<ChangeSet>> = {
  id: "harness",
  layer: "semantic",
  check: ({ content }) =>
    content.impact.gained.map((finding) =>
      finding.rule === "harness.invalid-config" ? { ...finding, severity: "error" } : finding,
    ),
};

export const CHANGE_SET_RULES = [executesRule, gainedRule, fileSecretRule, hiddenTextRule, secretRule];
