import { isSameRepository, VCM_REPOSITORY } from "./repository";

/** The name of its kind of review. */
export const ISSUE_DRAFT = "issue_draft" as const;

const FIELD_LABELS = {
  title: "Title",
  problem: "Problem",
  steps: "Steps to reproduce",
  expected: "Expected behavior",
  actual: "Actual behavior",
  version: "Version",
  affected: "Affected files or areas",
  impact: "Impact",
  fix: "Suggested fix",
  context: "Context",
} as const;

export type FieldName = keyof typeof FIELD_LABELS;
export type Fields = Record<FieldName, string>;
export const FIELD_NAMES = Object.keys(FIELD_LABELS) as FieldName[];

export const fieldsFrom = (textOf: (name: FieldName) => string) =>
  Object.fromEntries(FIELD_NAMES.map((name) => [name, textOf(name)])) as Fields;

/** GitHub's limits, in characters. */
export const MAX_TITLE_LENGTH = 256;
export const MAX_BODY_LENGTH = 65_536;

/** The content of one version. */
export interface Draft {
  fields: Fields;
  /** As `owner/name`. Null until somebody has chosen one. */
  repository: string | null;
  /** The same in every version. It identifies the issue if GitHub's response is lost. */
  marker: string;
}

export const labelOf = (name: FieldName, repository: string | null) =>
  name === "version" && isSameRepository(repository ?? "", VCM_REPOSITORY) ? "VCM version" : FIELD_LABELS[name];

export const markerLine = ({ marker }: Draft) => `<!-- countersign:${marker} -->`;

/** The title and body exactly as they are sent, both joined as `text`, and each field's offset in that. */
export function issueOf(draft: Draft) {
  const { fields, repository } = draft;
  const starts: [FieldName, number][] = [["title", 0]];
  let text = `${fields.title}\n\n`;
  for (const name of FIELD_NAMES.slice(1).filter((name) => fields[name] !== "")) {
    text += `### ${labelOf(name, repository)}\n\n`;
    starts.push([name, text.length]);
    text += `${fields[name]}\n\n`;
  }
  text += markerLine(draft);
  return { title: fields.title, body: text.slice(fields.title.length + 2), text, starts };
}
