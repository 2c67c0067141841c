import { ruleInHarness } from "./rule";
import { HOLD_STATEMENTS, isReportedHere, loadedWith, placeOfStatement, statementsOf } from "./statements";

export const conflictingRuleRule = ruleInHarness("conflicting-rule", HOLD_STATEMENTS, function* (file, harness) {
  const loaded = loadedWith(harness, file);
  if (!loaded) return;
  for (const here of statementsOf(file)) {
    const there = here.stances
      .flatMap(
        ({ topic, stance }) =>
          loaded.byTopic
            .get(topic)
            ?.slice(0, 20)
            .filter((other) => other.stance !== stance) ?? [],
      )
      .find(({ statement }) => isReportedHere(here, statement, loaded.files));
    if (!there) continue;
    yield {
      severity: "warning",
      line: here.line,
      quote: here.text,
      related: [placeOfStatement(there.statement)],
      message: "This rule contradicts another that the same session loads.",
      remedy: "Remove one, or say when each applies.",
    };
  }
});
