// Reads which paths a plan says it will change, and which it says it will leave alone.
import { normalize } from "../markdown/source";
import { blocksOf } from "./claims/blocks";
import { readCode } from "./claims/code";
import { pathWordsIn } from "./claims/path-words";
import type { Reading, Scope, Stance } from "./claims/reading";
import { cellScopesOf, scopeReader } from "./claims/scopes";
import { readProse } from "./claims/sentences";
import { scopeOf } from "./claims/titles";

/** A file, a folder (ending in a slash) or a glob, and the line that first names it. */
export interface NamedPath {
  path: string;
  line?: number;
}

export interface RuledOutPath extends NamedPath {
  /** Only something in it is ruled out, as in "do not change the signature in a.ts". */
  inPart: boolean;
  /** The heading, the label or the start of the sentence that rules it out. */
  under?: string;
  /** Set for "do not touch anything except a.ts", where the path is `**`. */
  except?: string[];
}

function* readingsOf(text: string, worktree?: string): Generator<Reading> {
  const source = normalize(text).replace(/[^\S\n\t ]/g, " ");
  const blocks = blocksOf(source);
  if (!blocks) {
    // With no structure to go by, nothing is planned or ruled out.
    for (const [index, line] of source.split("\n").entries()) {
      for (const { path } of pathWordsIn(line.replaceAll("](", " "), worktree))
        yield { path, line: index + 1, stance: "mentioned" };
    }
    return;
  }
  const scopeOfBlock = scopeReader();
  let header: string[] = [];
  let columns: (Scope | undefined)[] = [];
  for (const [index, block] of blocks.entries()) {
    const scope = scopeOfBlock(block, blocks[index + 1]);
    if (block.kind === "code") yield* readCode(block.text, block.info, block.line, scope, worktree);
    else if (block.kind !== "row") yield* readProse(block.text, block.line, scope, worktree);
    else {
      if (block.isHeader) [header, columns] = [block.cells, block.cells.map(scopeOf)];
      const scopes = cellScopesOf(block.cells, header, columns, scope);
      for (const [column, cell] of block.cells.entries()) {
        yield* readProse(cell, block.line, scopes[column] ?? scope, worktree);
      }
    }
  }
}

/** Each path's first reading with one of these stances. */
function firstOf(readings: Reading[], ...stances: Stance[]): Reading[] {
  const first = new Map<string, Reading>();
  for (const each of readings) if (stances.includes(each.stance) && !first.has(each.path)) first.set(each.path, each);
  return [...first.values()];
}

const placeOf = ({ path, line }: Reading): NamedPath => ({ path, line });
const ruledOutBy = ({ path, line, stance, under }: Reading): RuledOutPath => ({
  path,
  line,
  inPart: stance === "out in part",
  ...(under && { under }),
});

/**
 * The paths that a plan will change, and those that it says it will leave alone, relative to its worktree where they
 * lie in it. This is the plan's claim, and no more. A path whose mention is in doubt is in neither list. Nothing is
 * planned on the lines in `citing`.
 */
export function claimsOf(text: string, worktree?: string, citing?: ReadonlySet<number>) {
  const readings = [...readingsOf(text, worktree)].filter(
    ({ stance, line }) => stance !== "planned" || !citing?.has(line),
  );
  // A path that is ruled out whole stays so, whatever is said of its parts.
  const ruledOut = firstOf([...firstOf(readings, "out"), ...readings], "out", "out in part").map(ruledOutBy);
  const only = firstOf(readings, "only");
  if (only[0]) ruledOut.push({ ...ruledOutBy(only[0]), path: "**", except: only.map(({ path }) => path) });
  return { named: firstOf(readings, "planned", "only").map(placeOf), ruledOut };
}

/** Every path that a plan mentions without ruling it out, even in a command. Findings and approvers go by these. */
export const namedPaths = (text: string, worktree?: string): NamedPath[] =>
  firstOf([...readingsOf(text, worktree)], "planned", "only", "mentioned").map(placeOf);
