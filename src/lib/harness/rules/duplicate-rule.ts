import { ruleInHarness } from "./rule";
import { HOLD_STATEMENTS, isReportedHere, loadedWith, placeOfStatement, statementsOf } from "./statements";

/** Shorter sentences recur by chance. */
const MIN_WORDS = 4;

export const duplicateRuleRule = ruleInHarness("duplicate-rule", HOLD_STATEMENTS, function* (file, harness) {
  const loaded = loadedWith(harness, file);
  for (const here of loaded ? statementsOf(file) : []) {
    const there = loaded?.byWords
      .get(here.words)
      ?.slice(0, 20)
      .find((other) => isReportedHere(here, other, loaded.files));
    if (!there || here.words.split(" ").length < MIN_WORDS) continue;
    yield {
      severity: "info",
      line: here.line,
      quote: here.text,
      related: [placeOfStatement(there)],
      message: "This rule is given twice to the same session.",
      remedy: "Keep one, so that the two cannot drift apart.",
    };
  }
});
