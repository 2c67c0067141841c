// The summary above a long plan, for the live page and for the first screen that the server draws.
import { countOf } from "@/lib/platform/text/count";
import type { Acceptance } from "./acceptance";

export interface Glance {
  minutes: number;
  /** The first few hundred of each. */
  changed: string[];
  ruledOut: { path: string; inPart: boolean; isRest: boolean }[];
  totals: { changed: number; ruledOut: number };
  /** The id of the heading under which the plan discusses its own risks. */
  risksId?: string;
}

export const EVERYTHING_ELSE = "Everything else";

export const describeMinutes = (minutes: number) => `${minutes} min read`;

/** Everything that an approval lets run, in the order in which it runs. */
export const commandsOf = ({ scripts }: Acceptance, ofProject: string[] = []) => [
  ...ofProject.map((text) => ({ text, source: "Project" })),
  ...scripts
    .filter(({ shell, text }) => shell || !ofProject.includes(text))
    .map(({ shell, text }) => ({ text, source: shell && shell !== "shell" ? `This plan, in ${shell}` : "This plan" })),
];

const PREVIEWED = 12;
const namesOf = (paths: string[]) =>
  paths
    .slice(0, PREVIEWED)
    .map((path) => /[^/]*[^/*][/*]*$/.exec(path)?.[0] ?? path)
    .join(", ");

/** Each row's title, and the start of what it opens to. `acceptance` is null if nothing will run any more. */
export function glanceRowsOf(
  { changed, ruledOut, totals }: Glance,
  acceptance: Acceptance | null,
  ofProject?: string[],
) {
  const commands = acceptance ? commandsOf(acceptance, ofProject) : [];
  const skipped = acceptance?.skipped.length ? "Some blocks will not run. " : "";
  return [
    totals.changed > 0 && { id: "changed" as const, title: `${totals.changed} to change`, preview: namesOf(changed) },
    totals.ruledOut > 0 && {
      id: "ruledOut" as const,
      title: `${totals.ruledOut} ruled out`,
      preview: namesOf(ruledOut.map(({ path, isRest }) => (isRest ? EVERYTHING_ELSE : path))),
    },
    acceptance && {
      id: "commands" as const,
      title: commands.length > 0 ? countOf(commands.length, "check") : ofProject ? "No checks" : "Checks",
      preview:
        skipped +
        (commands
          .map(({ text }) => text.trim().replaceAll("\n", "; "))
          .join("; ")
          .slice(0, 200) || (ofProject ? "Nothing will run to check the work." : "")),
    },
  ].filter((row) => !!row);
}

/** Commands run only for a plan that is, or may yet be, approved. */
export const mayRunCommands = (state: string) => state !== "rejected" && state !== "withdrawn";
