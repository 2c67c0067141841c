const LONG_DOCUMENT = 150_000;
const PART = 15_000;
const CHARACTERS_PER_PIXEL = 3;

/** Joins blocks of HTML. A long document is cut into parts, which the browser lays out only as they come near the screen. */
export function joinInParts(blocks: string[]): string {
  const whole = blocks.join("");
  if (whole.length < LONG_DOCUMENT) return whole;
  let html = "";
  let part = "";
  for (const [index, block] of blocks.entries()) {
    part += block;
    if (part.length < PART && index < blocks.length - 1) continue;
    const height = Math.ceil(part.length / CHARACTERS_PER_PIXEL);
    html += `<div class="md-part" style="contain-intrinsic-height:auto ${height}px">${part}</div>`;
    part = "";
  }
  return html;
}
