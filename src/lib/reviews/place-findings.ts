import { findCredentialsAndMarkers } from "@/lib/platform/credentials/remove";
import type { Span } from "@/lib/platform/markdown/anchor";
import type { Finding } from "@/lib/platform/validation/finding";
import { secretRule } from "./validation/rules/secrets";

type PlacedFinding = Finding & { span: Span | null };

/** Says where each finding is in the text as it is rendered, which has no line numbers. */
export function placeFindings(findings: Finding[], renderedText: () => string): PlacedFinding[] {
  if (!findings.some(({ location }) => location.line)) return findings.map((finding) => ({ ...finding, span: null }));
  const text = renderedText();
  // A finding never quotes a secret, so secrets are found again, and paired in order.
  const secrets = findings.filter(({ rule }) => rule === secretRule.id);
  secrets.sort((a, b) => (a.location.line ?? 0) - (b.location.line ?? 0));
  const credentials = secrets.length > 0 ? findCredentialsAndMarkers(text) : [];

  function spanOf(finding: Finding): Span | null {
    const credential = credentials.length === secrets.length && credentials[secrets.indexOf(finding)];
    if (credential) return { start: credential.start, end: credential.end };
    const { quote } = finding.location;
    const start = quote ? text.indexOf(quote) : -1;
    return quote && start >= 0 ? { start, end: start + quote.length } : null;
  }
  return findings.map((finding) => ({ ...finding, span: spanOf(finding) }));
}
