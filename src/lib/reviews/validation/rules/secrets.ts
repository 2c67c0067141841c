import type { Credential } from "@/lib/platform/credentials/credential";
import { isOpaque } from "@/lib/platform/credentials/remove";
import { lineFinder } from "@/lib/platform/text/line-finder";
import type { Problem } from "@/lib/platform/validation/finding";
import type { Rule } from "@/lib/platform/validation/pipeline";

export type PlacedCredential = Pick<Credential, "label" | "certain" | "removed"> & { line: number };

export function placeCredentials(text: string, credentials: Credential[]): PlacedCredential[] {
  const lineAt = lineFinder(text);
  return credentials.map(({ start, end: _end, ...facts }) => ({ ...facts, line: lineAt(start) }));
}

/** Only an unmistakable credential format blocks approval. A mere likeness could be a test fixture. */
const problemOf = ({ label, certain, removed, line }: PlacedCredential): Problem =>
  certain
    ? {
        severity: "error",
        message: `This line holds a credential (${label}).`,
        remedy: removed
          ? "It was not stored. Revoke it, and rewrite the line without it or its REDACTED marker."
          : "Revoke it, and take it out of the text.",
        location: { line },
        risk: "high",
      }
    : {
        severity: "warning",
        message: `This line may hold a credential (${label}).`,
        remedy: "If it is real, revoke it and take it out of the text.",
        location: { line },
      };

export const secretRule: Rule<{ credentials: PlacedCredential[] }> = {
  id: "secret",
  layer: "semantic",
  check: ({ credentials }) => credentials.map(problemOf),
};

/** An allowed tool call runs as the agent made it, so a marker may hide one plain token and nothing more. */
export const toolCallSecretRule: Rule<{ credentials: PlacedCredential[] }> = {
  ...secretRule,
  check: ({ credentials }) =>
    credentials
      .filter(({ removed }) => removed)
      .map(({ label, line }) => ({
        message: `The call holds a credential (${label}), which was not stored.`,
        location: { line },
        ...(isOpaque(label)
          ? { severity: "error", remedy: "The marker could hide more than that. Read and answer it in the terminal." }
          : { severity: "warning", remedy: "If you approve, it runs with the credential in the marker's place." }),
      })),
};
