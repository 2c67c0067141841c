import type { Credential } from "../../credentials/credential";
import { lineFinder } from "../../line-finder";
import type { Problem } from "../finding";
import type { Rule } from "../pipeline";

export type PlacedCredential = Pick<Credential, "label" | "certain"> & { line: number };

export function placeCredentials(text: string, credentials: Credential[]): PlacedCredential[] {
  const lineAt = lineFinder(text);
  return credentials.map(({ label, certain, start }) => ({ label, certain, line: lineAt(start) }));
}

/** Only a format that nothing else has blocks approval. A guess could be a fixture in an ordinary plan. */
const problemOf = ({ label, certain, line }: PlacedCredential): Problem =>
  certain
    ? {
        severity: "error",
        message: `This line holds a credential (${label}).`,
        remedy: "Revoke it, and take it out of the text.",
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
