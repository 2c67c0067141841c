/** The same text however it was saved: no byte order mark, and line feeds only. */
export const normalize = (source: string) => source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

/** The YAML front matter that opens a normalized source, with its two fences, or "". */
export function frontMatterOf(source: string): string {
  if (!/^---[ \t]*\n["']?[\w-]+["']?:/.test(source)) return "";
  const closing = /\n---[ \t]*(?=\n|$)/.exec(source);
  return closing ? source.slice(0, closing.index + closing[0].length) : "";
}
