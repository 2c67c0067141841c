import { normalize } from "@/lib/platform/markdown/source";
import { titleOf } from "@/lib/platform/markdown/title";
import { type FieldName, type Fields, fieldsFrom } from "./draft";
import { fencedBlocks } from "./privacy/fences";

/** The names that VCM's feedback files, issue templates and our own body give each field. */
const NAMES: [FieldName, RegExp][] = [
  ["problem", /^(?:summary|(?:observed )?problem(?: description)?|description|describe the bug|what happened)$/],
  ["steps", /^(?:(?:reproduction |repro )?steps(?: to reproduce)?|(?:how )?to reproduce|reproduction)$/],
  ["expected", /^expected(?: behaviou?r| result)?$/],
  ["actual", /^(?:actual|observed|current)(?: behaviou?r| result)?$/],
  ["version", /^(?:vcm )?version$/],
  ["affected", /^(?:affected\b.*|suspected harness area)$/],
  ["impact", /^impact$/],
  ["fix", /^(?:(?:suggested|proposed|possible) (?:fix|solution)|fix)$/],
  ["context", /^(?:(?:additional |sanitized )?context|evidence)$/],
];
/** Kept with its label, under the field that it belongs to. */
const DETAILS: Record<string, FieldName> = { urgency: "impact", "reporter role": "context" };
/** The name of one of the project's tasks means nothing upstream. */
const LEFT_OUT = "task slug";

const HEADING = /^ {0,3}#{1,6}\s+(.{1,200})$/;
const UNDERLINE = /^(?:={3,}|-{3,})\s*$/;
const LABELLED = /^(?:[-*+]\s+)?\*{0,2}([A-Za-z][A-Za-z \u00A0]{2,40}?)\*{0,2}:\*{0,2}(?:\s+|$)(.*)$/;

/** Without its markup, and the number or the emoji before it. */
const nameOf = (heading: string) =>
  heading
    .replace(/^\P{L}+|[*:#]/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();

const fieldNamed = (name: string) => NAMES.find(([, pattern]) => pattern.test(name))?.[0];

/** Sorts a report in free Markdown into the fields, by its headings and `Key: value` lines. The rest is the problem. */
export function readReport(source: string): Fields {
  const text = normalize(source);
  const isCode = new Uint8Array(text.length + 1);
  for (const { start, end } of fencedBlocks(text)) isCode.fill(1, start, end);
  const lines = new Map<FieldName, string[]>();
  /** A blank line is kept only after a filled one, or in code. */
  function add(name: FieldName, ...more: string[]) {
    const own = lines.get(name) ?? [];
    for (const line of more) if (line.trim() || own.at(-1)?.trim() || isCode[offset]) own.push(line);
    lines.set(name, own);
  }
  let [field, offset, title] = ["problem" as FieldName, 0, ""];
  const all = text.split("\n");
  const isUnderlined = (at: number) => all[at]?.trim() && !all[at - 1]?.trim() && UNDERLINE.test(all[at + 1] ?? "");
  for (const [at, line] of all.entries()) {
    const heading = isCode[offset] ? undefined : (HEADING.exec(line)?.[1] ?? (isUnderlined(at) ? line : undefined));
    const [, label, value = ""] = (!isCode[offset] && LABELLED.exec(line)) || [];
    const name = nameOf(heading ?? label ?? "");
    const named = fieldNamed(name);
    const isSpent = isUnderlined(at - 1) && !isCode[offset] && lines.get(field)?.at(-1) !== all[at - 1];
    if (named) {
      // A version is one line, and what follows it is about something else.
      if (named !== "version" || !value) field = named;
      add(named, "", ...(value ? [value] : []));
    } else if (heading && !title && (/^#\s/.test(line) || ![...lines.values()].some((own) => own.length > 0)))
      title = titleOf(heading);
    else if (Object.hasOwn(DETAILS, name))
      add(DETAILS[name] as FieldName, "", heading ? `${heading}:` : `${label}: ${value}`);
    else if (name !== LEFT_OUT && !isSpent) add(field, line);
    if (heading && Object.hasOwn(DETAILS, name)) field = DETAILS[name] as FieldName;
    offset += line.length + 1;
  }
  const fields = fieldsFrom((name) => (lines.get(name) ?? []).join("\n").trimEnd());
  return { ...fields, title: title || titleOf(fields.problem.trimStart().split(/\n(?=#)/, 1)[0] || text) };
}
