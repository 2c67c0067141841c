import type { Span } from "@/lib/platform/credentials/credential";
import { type Draw, drawFrom } from "./draw";
import { type Project, projectOf, writeProject } from "./project";

export const GROUPS = ["credential", "personal", "project", "clean"] as const;
type Group = (typeof GROUPS)[number];

/** For each group, a paragraph of each kind. What must be found stands between « and ». */
export type Part = (draw: Draw, project: Project) => Record<Group, Record<string, string>>;

interface Case {
  group: Group;
  kind: string;
  text: string;
  sensitive: Span[];
}

const OPENINGS = [
  "The coder role stops after the plan is approved.",
  "## What happened\n\nUpdating the fixed harness fails halfway.",
  "Seen twice since the upgrade to 0.6.0.",
];
const CLOSINGS = ["It should carry on.", "## Expected\n\nThe gate opens once.", "Restarting the session helps."];

function caseOf(group: Group, kind: string, marked: string): Case {
  const sensitive: Span[] = [];
  const text = marked.replace(/«([^»]*)»/g, (_, value: string, at: number) => {
    const start = at - 2 * sensitive.length;
    sensitive.push({ start, end: start + value.length });
    return value;
  });
  return { group, kind, text, sensitive };
}

/** A report of each of the part's kinds. */
export function casesOf(part: Part, draw: Draw, project: Project): Case[] {
  const kinds = part(draw, project);
  return GROUPS.flatMap((group) =>
    Object.entries(kinds[group]).map(([kind, paragraph]) =>
      caseOf(group, kind, [draw.pick(OPENINGS), paragraph, draw.pick(CLOSINGS)].join("\n\n")),
    ),
  );
}

/** The reports, and the checkout that they were written in. */
export function corpusOf(part: Part, seed: number, parent: string) {
  const draw = drawFrom(seed);
  const project = projectOf(draw);
  return { cases: casesOf(part, draw, project), folder: writeProject(project, parent) };
}

/** A clean report must have no finding. In any other, every sensitive character must be covered. */
export function isRight({ group, text, sensitive }: Case, findings: Span[]): boolean {
  if (group === "clean") return findings.length === 0;
  const covered = new Uint8Array(text.length);
  for (const { start, end } of findings) covered.fill(1, start, end);
  return sensitive.every(({ start, end }) => !covered.subarray(start, end).includes(0));
}
