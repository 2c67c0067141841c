import { expect, test } from "vitest";
import { reviewText } from "@/lib/issues/privacy/review";
import { filesOf } from "../support/corpus";

// They are not all clean, so the share is an upper bound on false alarms.
test("at most 2% of the paragraphs of real harnesses are flagged", () => {
  const files = ["continuous-claude", "ruflo", "wshobson-agents"].flatMap((name) => filesOf(`harness/${name}.json`));
  const paragraphs = files.flatMap(([path, text]) => (path.endsWith(".md") ? text.split(/\n\s*\n/) : []));
  const flagged = paragraphs.filter((paragraph) => reviewText(paragraph).length > 0);
  console.log(`${flagged.length} of ${paragraphs.length} paragraphs are flagged.`);
  expect(paragraphs.length).toBeGreaterThan(10_000);
  expect(flagged.length / paragraphs.length).toBeLessThan(0.02);
});
