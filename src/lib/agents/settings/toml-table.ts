// Adds and removes one table of a TOML text, and leaves every other byte alone.

import { parse, stringify } from "smol-toml";
import { withoutBom } from "@/lib/platform/text/bom";

/** Throws if the text is not TOML. The parser's own message would quote the file, which may hold keys. */
export function readToml(text: string): Record<string, unknown> {
  try {
    return parse(withoutBom(text), { integersAsBigInt: "asNeeded" });
  } catch (error) {
    throw new Error(`line ${(error as { line: number }).line} is not valid TOML`);
  }
}

/** `name` is a dotted path of bare keys. The table's sub-tables go with it; a comment after it stays. */
export function withoutTable(text: string, name: string): string {
  const header = String.raw`\[${name.replaceAll(".", "\\.")}(?:\.[^\]\n]+)?\][ \t]*(?:\r?\n|$)`;
  const entries = String.raw`(?:[ \t]*[^\s[#][^\n]*(?:\n|$))*`;
  return text.replace(new RegExp(String.raw`(?:(?<=\n)\r?\n)?(?<=^\uFEFF?|\n)${header}${entries}`, "g"), "");
}

/** Puts the table at the end, in place of any earlier one. */
export function withTable(text: string, name: string, values: object): string {
  const rest = withoutTable(text, name);
  const table = stringify(name.split(".").reduceRight((inner, key) => ({ [key]: inner }), values));
  const gap = /^\uFEFF?$/.test(rest) ? "" : rest.endsWith("\n") ? "\n" : "\n\n";
  return rest + `${gap}${table.trimEnd()}\n`.replaceAll("\n", rest.includes("\r\n") ? "\r\n" : "\n");
}
