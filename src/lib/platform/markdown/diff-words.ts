import { divide, LETTERS } from "../text/words";
import { align, likenessOf, pairUp, type Run } from "./align";
import { joinInParts } from "./parts";

export type Change = "ins" | "del";
/** A word, gap or sign of inline HTML, with the tags that are open around it. */
type Atom = { html: string; tags: string[] };

const PIECE = new RegExp(String.raw`<[^>]*>|&[#\w]+;|\n|[^\S\n]+|${LETTERS}|[^\p{ASCII}\p{L}\s]{1,200}|.`, "gsu");
const MAX_COMPARED_LENGTH = 200_000;

function atomsOf(html: string): Atom[] {
  const atoms: Atom[] = [];
  let tags: string[] = [];
  for (const [piece] of html.matchAll(PIECE)) {
    if (piece.startsWith("</")) tags = tags.slice(0, -1);
    else if (/^<(?!br|input)/.test(piece)) tags = [...tags, piece];
    else for (const word of divide(piece)) atoms.push({ html: word, tags });
  }
  return atoms;
}

function atomsHtml(atoms: Atom[]): string {
  let html = "";
  let open: string[] = [];
  for (const { html: piece, tags } of [...atoms, { html: "", tags: [] }]) {
    let kept = 0;
    while (kept < open.length && open[kept] === tags[kept]) kept++;
    const closing = open.slice(kept).map((tag) => `</${/\w+/.exec(tag)}>`);
    html += closing.reverse().join("") + tags.slice(kept).join("") + piece;
    open = tags;
  }
  return html;
}

/** A change that has only white space to show says so, and the style sheet draws it. */
export const marked = (change: Change, html: string) =>
  html && `<${change}${/^(?:\s|<br>)+$/.test(html) ? ' class="md-blank"' : ""}>${html}</${change}>`;

const bare = ({ html }: Atom) => html;

/** A lone space between two changes joins them, so that a rewritten phrase reads as one. */
function joinPhrases(runs: Run<Atom>[]): Run<Atom>[] {
  const joined: Run<Atom>[] = [];
  for (const [index, run] of runs.entries()) {
    const last = joined.at(-1);
    const isGap = run.after.length === 1 && run.after[0]?.html === " " && index < runs.length - 1;
    if (last && !last.isSame && (isGap || !run.isSame)) {
      for (const atom of run.before) last.before.push(atom);
      for (const atom of run.after) last.after.push(atom);
    } else joined.push(run);
  }
  return joined;
}

function diffAtoms(before: Atom[], after: Atom[], keyOf: (atom: Atom) => string, deadline: number): string {
  return joinPhrases(align(before, after, keyOf, deadline))
    .map((run) =>
      run.isSame ? atomsHtml(run.after) : marked("del", atomsHtml(run.before)) + marked("ins", atomsHtml(run.after)),
    )
    .join("");
}

/** Inline HTML, word by word. A word whose emphasis or link changed is a changed word. */
export function diffProse(before: string, after: string, deadline: number): string {
  if (before.length + after.length > MAX_COMPARED_LENGTH) return marked("del", before) + marked("ins", after);
  return diffAtoms(atomsOf(before), atomsOf(after), ({ html, tags }) => tags.join("") + html, deadline);
}

/** Cuts highlighted code into lines that each close their own tags. */
function linesOf(html: string): string[] {
  let open: string[] = [];
  return html.split("\n").map((line) => {
    const reopened = open.join("");
    for (const [tag] of line.matchAll(/<[^>]*>/g)) open = tag.startsWith("</") ? open.slice(0, -1) : [...open, tag];
    return reopened + line + "</span>".repeat(open.length);
  });
}

const uncoloured = (html: string) => html.replace(/<\/?span[^>]*>/g, "").replaceAll("&#x27;", "'");
const lineHtml = (html: string, change?: Change | "edit") =>
  `<span class="md-line"${change ? ` data-change="${change}"` : ""}>${html}\n</span>`;
const CONTEXT_LINES = 3;

/** Code, line by line, and word by word within a rewritten line. */
export function diffCode(before: string, after: string, deadline: number): string {
  const runs = align(linesOf(before), linesOf(after), uncoloured, deadline);
  const likeness = (a: string, b: string) => likenessOf(uncoloured(a), uncoloured(b));
  return runs
    .flatMap((run, index) => {
      if (run.isSame) {
        const context = { lead: index > 0 ? CONTEXT_LINES : 0, trail: index < runs.length - 1 ? CONTEXT_LINES : 0 };
        return fold(
          run.after.map((line) => lineHtml(line)),
          context,
          "lines",
        );
      }
      return pairUp(run, likeness, deadline).map(({ before: old, after: now }) => {
        if (old === undefined) return lineHtml(marked("ins", now ?? ""), "ins");
        if (now === undefined) return lineHtml(marked("del", old), "del");
        if (old.length + now.length > MAX_COMPARED_LENGTH)
          return lineHtml(marked("del", old) + marked("ins", now), "edit");
        return lineHtml(diffAtoms(atomsOf(old), atomsOf(now), bare, deadline), "edit");
      });
    })
    .join("");
}

const MIN_FOLD_SIZE = 3;

/** Collapses the middle of an unchanged run, and leaves its ends as context. */
export function fold(items: string[], { lead, trail }: { lead: number; trail: number }, noun: string): string[] {
  const count = items.length - lead - trail;
  if (count < MIN_FOLD_SIZE) return items;
  const summary = `<summary>${count} unchanged ${noun}</summary>`;
  const folded = `<details class="md-fold">${summary}${joinInParts(items.slice(lead, lead + count))}</details>`;
  return [...items.slice(0, lead), folded, ...items.slice(lead + count)];
}
