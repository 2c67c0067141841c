import { groupBy } from "@/lib/platform/group";
import { countOf } from "@/lib/platform/text/count";
import { andList } from "@/lib/platform/text/english";
import type { Kind } from "@/lib/reviews/kinds/kind";
import { isPersonal } from "../paths";
import { findingsWithout } from "../personal";
import { type Action, actionOf, mainSideOf, pathsOf } from "./actions";
import { applicationDecider } from "./application";
import type { ChangeSet, FileChange } from "./change-set";
import { CHANGE_SET_RULES } from "./rules";

const VERBS: Record<Action, string> = {
  create: "creates",
  edit: "edits",
  delete: "deletes",
  rename: "makes, by renaming,",
  mode: "changes the mode of",
};
const MAX_NAMED = 3;

function describeFiles(changes: FileChange[]): string {
  const named = (change: FileChange) => `\`${mainSideOf(change).real.replaceAll("`", "'")}\``;
  const clauses = [...groupBy(changes, actionOf)].map(
    ([action, group]) =>
      `${VERBS[action]} ${group.length > MAX_NAMED ? countOf(group.length, "file") : andList.format(group.map(named))}`,
  );
  return `This ${clauses.join("; ")}.`;
}

/** Its Markdown is the summary. The files are shown as diffs, which `changeSet.get` gives. */
export const changeSet: Kind<ChangeSet> = {
  revisable: true,
  title: ({ title }) => title,
  markdown: ({ summary, riskNotes, changes }) =>
    [summary.trim() || describeFiles(changes), riskNotes.trim() && `#### Risk notes\n\n${riskNotes.trim()}`]
      .filter(Boolean)
      .join("\n\n"),
  rules: CHANGE_SET_RULES,
  paths: ({ content }) => pathsOf(content.changes).map((path) => ({ path })),
  fileText: ({ changes }, { path, side }) => changes.find((change) => mainSideOf(change).real === path)?.[side]?.text,
  // Release 0.1.0 stored findings about personal files too.
  visibleFindings: (findings) => findingsWithout(isPersonal, findings),
  instruction: (decision, who) =>
    ({
      approved: `${who} approved the change set. Countersign writes and commits it when a person applies it, so do not make these changes yourself.`,
      change_requested: `${who} requested changes to the change set. Propose all of its files again, naming this review as the one to revise.`,
      rejected: `${who} rejected the change set. Do not make these changes, and do not propose them again unless you are asked to.`,
    })[decision],
  decider: applicationDecider,
};
