import fc from "fast-check";

const WORD = Symbol("word");

// biome-ignore format: one line for each family of syntax
const MARKUP = [
  " ", " ", "\n", "\n", "\n\n", "\n\n", "\r\n", "\t", "    ", "  \n", "\\",
  "\n# ", "\n## ", "\n- ", "\n  - ", "\n1. ", "\n- [ ] ", "\n- [x] ", "\n> ", "> ", "\n---\n", "\n===\n", "---\nkey: ",
  "*", "**", "_", "~~", "`", "\n```", "\n```js ", "\n```js\n", "\n```mermaid\n", "\n~~~",
  "[", "]", "](", ")", "![", "][", "]: ", "\n[//]: # (", "\n[ref]: ", "[ref]", ' "', '"', "'", "](#", "](https://example.test/",
  "|", " | ", "\n|a|b|\n|-|-|\n", "\\|",
  "<", ">", "<!--", "-->", "<div hidden>", "<script>", "</script>", "<img src=x onerror=", "<?", "javascript:", "https://", "data:",
  "&", ";", "&amp;", "&#8203;", "\u200B", "\u202E", "\uFEFF", "\0", "\f", "\u{E0041}", "\uD800", "é", "👩‍💻",
  `\n${"> ".repeat(120)}`, `\n${"- ".repeat(60)}`,
];

/** Tangled Markdown in which each word, such as w12w, occurs once. */
export const tangledMarkdown = fc
  .array(fc.oneof({ arbitrary: fc.constant(WORD), weight: 2 }, { arbitrary: fc.constantFrom(...MARKUP), weight: 3 }), {
    maxLength: 60,
    size: "max",
  })
  .map((pieces) => pieces.map((piece, index) => (piece === WORD ? `w${index}w` : piece)).join(""));

export const numberedWords = (text) => text.match(/w\d+w/g) ?? [];
