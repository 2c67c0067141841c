import { countOf } from "@/lib/platform/text/count";
import type { Harness } from "../harness";
import { tokensIn } from "../tokens";
import { weightOf } from "../weight";
import { harnessRule } from "./rule";

/** A twentieth of a usual context window. */
const HEAVY_TOKENS = 10_000;

export const contextWeightRule = harnessRule("context-weight", function* (harness: Harness) {
  const weights = harness.files.map((file) => ({ path: file.path, bytes: weightOf(harness, file).claude }));
  const tokens = tokensIn(weights.reduce((sum, { bytes }) => sum + bytes, 0));
  if (tokens <= HEAVY_TOKENS) return;
  const heaviest = weights.reduce((a, b) => (b.bytes > a.bytes ? b : a));
  yield {
    severity: "info",
    location: { path: heaviest.path, line: 1 },
    message: `Every Claude Code session starts with about ${countOf(Math.round(tokens / 100) * 100, "token")} of harness. This file adds the most.`,
    remedy: "Shorten descriptions, and move what few tasks need into skills.",
  };
});
