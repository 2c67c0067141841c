// Reads paths as people type them, since a pattern that can match nothing protects nothing.

const ENTRY = /(?:\{[^{}]*\}|[^,;，；、])+/g;

const tidy = (entry: string) =>
  entry
    .replace(/\p{Cf}/gu, "")
    .replace(/\{[^{}]*\}/g, (choices) => choices.replace(/\s*([{,}])\s*/g, "$1"))
    .replace(/^(?:[\s"'`“”‘’]|[-*•] )+|[\s"'`“”‘’]+$/g, "")
    .replace(/\s*\/\s*/g, "/")
    .replace(/\/(?:\.(?:\/|$))+/g, "/");

/** The patterns in one line: "db/a, `db/b`" gives "db/a" and "db/b". */
export const globsIn = (line: string) => (line.match(ENTRY) ?? []).map(tidy).filter(Boolean);

/** Whether its spaces may separate patterns, or a pattern and its CODEOWNERS owners. */
export const mayBeSeveral = (glob: string) =>
  /\s@/.test(glob) || glob.split(/\s+/).filter((word) => /[/*]|\.\w+$/.test(word)).length > 1;
