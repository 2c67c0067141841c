import { digestOf } from "@/lib/platform/digest";
import type { PrivacyFinding } from "@/lib/platform/personal-data/finding";
import { type Draft, type FieldName, fieldsFrom, issueOf } from "./draft";
import { identityOf, redactorFor } from "./privacy/redact";
import { credentialsIn } from "./privacy/review";

/** Its offsets are within its field. */
interface DraftFinding extends PrivacyFinding {
  field: FieldName;
  /** The same wherever the same thing is found, in any version for the same repository. */
  key: string;
}

/** Maps findings in the whole issue's text to their fields. The text between fields is fixed, and holds no secret. */
export function inFields(draft: Draft, findings: PrivacyFinding[]): DraftFinding[] {
  const keys = new Map<string, string>();
  const keyOf = (identity: string) => {
    if (!keys.has(identity)) keys.set(identity, digestOf([draft.marker, draft.repository, identity]).slice(0, 24));
    return keys.get(identity) as string;
  };
  return issueOf(draft).starts.flatMap(([field, offset]) =>
    findings.flatMap((finding) => {
      const text = draft.fields[field];
      const [start, end] = [Math.max(0, finding.start - offset), Math.min(text.length, finding.end - offset)];
      const placed = { ...finding, field, start, end };
      return start < end ? { ...placed, key: keyOf(identityOf(text, placed)) } : [];
    }),
  );
}

export function redactDraft(draft: Draft, findings: DraftFinding[]): Draft {
  const redact = redactorFor(issueOf(draft).text);
  const own = (name: FieldName) => findings.filter(({ field }) => field === name);
  return { ...draft, fields: fieldsFrom((name) => redact(draft.fields[name], own(name))) };
}

/** Removing one credential can reveal another, as when it stood between a name and its value. */
const MAX_PASSES = 4;

/** The draft as it may be stored, and what was taken out of it. */
export function withoutCredentials(given: Draft): { draft: Draft; removed: string[] } {
  let draft = given;
  const removed: string[] = [];
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const found = inFields(draft, credentialsIn(issueOf(draft).text));
    if (found.length === 0) break;
    for (const { label } of found) removed.push(label);
    draft = redactDraft(draft, found);
  }
  return { draft, removed };
}
