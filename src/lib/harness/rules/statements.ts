import { groupBy } from "@/lib/platform/group";
import { memoizeWeak } from "@/lib/platform/memoize";
import { clip } from "@/lib/platform/text/clip";
import { isManagedLine } from "../blocks";
import type { ParsedFile } from "../file";
import type { Harness } from "../harness";
import { isForOtherAgents } from "../paths";
import type { Mention } from "../prose";
import { alwaysLoaded } from "../weight";

/** One sentence that tells an agent what to do. */
interface Statement extends Mention {
  file: ParsedFile;
  /** Its words, without case or markup. */
  words: string;
  /** Statements on one topic conflict when their stances differ. */
  stances: { topic: string; stance: string }[];
}

const MAX_LINE_LENGTH = 600;
const DIRECTIVE =
  /^(?:always|never|do not|dont|must|should|avoid|use|prefer|run|keep|ensure|make sure|write|only)\b|\b(?:must|should|never|always)\b/;
const OPENING =
  /^(?:(?:important|note|rule|please|you|we) )*(?:(?<no>(?:must |should )?never|(?:do|must|should) not|dont|avoid)|(?:must |should )?always|must|should|do)? ?/;
/** A project uses one of each. */
const ALTERNATIVES = [/\b(?:npm|pnpm|yarn|bun)\b/g, /\b(?:tabs|spaces)\b/g, /\b(?:single|double) quotes\b/g];

function stancesOf(words: string): Statement["stances"] {
  const opening = OPENING.exec(words);
  const rest = words.slice(opening?.[0].length).replace(/^using\b/, "use");
  const isAgainst = Boolean(opening?.groups?.no);
  const stances = rest.includes(" ") ? [{ topic: rest, stance: isAgainst ? "no" : "yes" }] : [];
  if (isAgainst || !/^(?:use|prefer|indent|install|run)\b/.test(rest)) return stances;
  const [, chosen, rejected] = /^(?:use|prefer) (.+?) (?:instead of|rather than|over|not) (.+)$/.exec(rest) ?? [];
  if (chosen && rejected) stances.push({ topic: [chosen, rejected].sort().join(" | "), stance: chosen });
  for (const alternatives of ALTERNATIVES) {
    const [stance, ...others] = rest.match(alternatives) ?? [];
    if (stance && others.length === 0) stances.push({ topic: rest.replace(stance, alternatives.source), stance });
  }
  return stances;
}

export const statementsOf = memoizeWeak((file: ParsedFile): Statement[] =>
  file.prose.statements
    .filter(
      ({ text }) =>
        text.length <= MAX_LINE_LENGTH && !text.trimStart().startsWith("|") && !text.trimEnd().endsWith(":"),
    )
    .flatMap(({ text, line }) =>
      text.split(/(?<=[.!]) (?=[A-Z*])/).flatMap((sentence) => {
        const plain = sentence.replace(/^\s*(?:[-*+>]|\d+[.)])\s+/, "");
        const words =
          plain
            .toLowerCase()
            .replace(/['’]/g, "")
            .match(/[\p{L}\p{N}]+/gu)
            ?.join(" ") ?? "";
        return DIRECTIVE.test(words) ? { file, line, text: plain, words, stances: stancesOf(words) } : [];
      }),
    ),
);

/** The statements that a session holds at once: one index for each client. */
const indexesOf = memoizeWeak((harness: Harness) =>
  Object.values(alwaysLoaded(harness)).map((files) => {
    const statements = [...files].flatMap(statementsOf);
    const stances = statements.flatMap((statement) => statement.stances.map((stance) => ({ ...stance, statement })));
    return {
      files,
      byWords: groupBy(statements, ({ words }) => words),
      byTopic: groupBy(stances, ({ topic }) => topic),
    };
  }),
);

/** What is always loaded beside this file. An agent, a scoped rule and a nested context file come on top of it. */
export function loadedWith(harness: Harness, file: ParsedFile) {
  const [claude, codex] = indexesOf(harness);
  const index = /AGENTS[\w.]*\.md$/.test(file.loadedAs) && !claude?.files.has(file) ? codex : claude;
  return file.plugin || isForOtherAgents(file.loadedAs) || !index?.byWords.size ? null : index;
}

/** A pair is reported once, at the later of its two places, or at the one that the project may edit. */
export function isReportedHere(here: Statement, there: Statement, always: Set<ParsedFile>): boolean {
  if (here === there || isManagedLine(here.file.blocks, here.line)) return false;
  if (isManagedLine(there.file.blocks, there.line) || !always.has(here.file)) return true;
  return here.file === there.file ? there.line < here.line : there.file.path > here.file.path;
}

export const placeOfStatement = ({ file, line, text }: Statement) => ({
  path: file.path,
  line,
  quote: clip(text.trim(), 200),
});
export const HOLD_STATEMENTS = ["context", "import", "rule", "agent"] as const;
