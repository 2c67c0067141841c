import { docsOf } from "../docs";
import { ruleInHarness } from "./rule";

export const docRule = ruleInHarness("doc", ["doc", "generated"], function* (file, harness) {
  const { state, reason } = docsOf(harness).get(file) ?? {};
  if (state !== "incomplete" && state !== "stale") return;
  const byHand =
    state === "stale" ? "Check it against the code, and commit what has changed." : "Fill it in, or run the bootstrap.";
  const message = `This document ${state === "stale" ? "may be stale" : "is incomplete"}. ${reason}`;
  yield { severity: "info", message, remedy: file.kind === "generated" ? "Run its generator again." : byHand };
});
