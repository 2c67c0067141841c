import { startOf } from "../text/clip";

const VOID = /^(br|col|hr|img|input|wbr)$/;

/** Ends at a space, unless the last word is so long that the script can have none. It never splits an entity. */
const cut = (text: string, length: number) => startOf(text, length).replace(/(?:^| )[^ ]{0,40}$|&[#\w]*$/, "");

/** About the first `length` characters of text in HTML from `renderMarkdown` or `renderDiff`, with its tags closed. */
export function openingOf(html: string, length: number) {
  const open: string[] = [];
  let left = length;
  for (const { 0: part, 1: slash, 2: name, index } of html.matchAll(/<(\/?)(\w+)[^>]*>|[^<]+/g)) {
    if (name && !VOID.test(name)) slash ? open.pop() : open.push(name);
    // A tag counts too, so that thousands of empty cells cannot all get in.
    left -= name ? 1 : part.length;
    if (left >= 0) continue;
    const kept = name ? part : `${cut(part, part.length + left)} …`;
    const ends = open.reverse().map((each) => `</${each}>`);
    return { html: html.slice(0, index) + kept + ends.join(""), isWhole: false };
  }
  return { html, isWhole: true };
}
