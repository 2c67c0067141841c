// For tests of a harness that exists only as texts.
import fc from "fast-check";
import { reportOn } from "@/lib/harness/describe";
import { findingsOf } from "@/lib/harness/findings";
import { type Facts, harnessOf } from "@/lib/harness/harness";
import { maskSecrets } from "@/lib/harness/masking";
import { digestOfText } from "@/lib/platform/digest";

export const seeded = { seed: 1, numRuns: 300 };
export const textFrom = (...pieces: string[]) =>
  fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ maxLength: 4 })), { maxLength: 30 })
    .map((parts) => parts.join(""));

export function report(texts: Record<string, string>, facts: Facts = {}) {
  const files = Object.entries(texts).map(([path, raw]) => {
    const { text, secrets } = maskSecrets(path, raw, "key");
    return {
      path,
      aliases: [],
      size: raw.length,
      executable: true,
      text,
      digest: digestOfText(text),
      secrets,
      obstacle: null,
    };
  });
  return reportOn(harnessOf(files, facts));
}
export const found = (texts: Record<string, string>, facts?: Facts) =>
  findingsOf(report(texts, facts)).map(
    ({ severity, rule, location }) => `${severity} ${rule.slice(8)}:${location.line}`,
  );

export const [BEGIN, END] = ["<!-- VCM:BEGIN version=1 -->", "<!-- VCM:END -->"];
