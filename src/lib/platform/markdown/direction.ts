import { RIGHT_TO_LEFT } from "../text/scripts";
import type { Block } from "./blocks";

type Direction = "ltr" | "rtl";
/** How many words run each way, and which way the first does. */
type Tally = { ltr: number; rtl: number; first?: Direction };

/** Code, addresses and the names of hidden characters say nothing about the language of the sentence around them. */
const NOT_PROSE = /<(code|mark|span)\b[^>]*>[^<]*|<[^>]*>|&[#\w]+;/g;

function tallyOf(block: Block, found: Map<Block, Direction>): Tally {
  const tally: Tally = { ltr: 0, rtl: 0 };
  if (block.tag === "figure") return tally;
  if (typeof block.body === "string") {
    for (const [word] of block.body.replace(NOT_PROSE, " ").matchAll(/\p{L}[\p{L}\p{M}]{0,200}/gu)) {
      const direction = RIGHT_TO_LEFT.test(word) ? "rtl" : "ltr";
      tally.first ??= direction;
      tally[direction]++;
    }
  } else {
    for (const { ltr, rtl, first } of block.body.map((child) => tallyOf(child, found))) {
      tally.first ??= first;
      tally.ltr += ltr;
      tally.rtl += rtl;
    }
  }
  // Right-to-left prose borrows many English terms, and often begins with one. The reverse is rare.
  const isRightToLeft = tally.rtl * (tally.first === "rtl" ? 3 : 1) >= tally.ltr;
  if (tally.first) found.set(block, isRightToLeft ? "rtl" : "ltr");
  return tally;
}

/** Items and rows follow their list or table, so that markers and columns line up. */
const FOLLOWS_PARENT = /^(li|table|thead|tbody|tr)$/;

/** Gives `dir` to each block whose words run the other way than those around it. */
export function markDirections(blocks: Block[]) {
  const found = new Map<Block, Direction>();
  for (const block of blocks) tallyOf(block, found);
  function mark(siblings: Block[], around: Direction) {
    for (const block of siblings) {
      const direction = (!FOLLOWS_PARENT.test(block.tag) && found.get(block)) || around;
      if (direction !== around) block.attributes += ` dir="${direction}"`;
      if (typeof block.body !== "string") mark(block.body, direction);
    }
  }
  mark(blocks, "ltr");
}
