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

/** A dotted path of bare keys, or a list of any keys. */
type Name = string | string[];

const keysOf = (name: Name) => (typeof name === "string" ? name.split(".") : name);
const spelled = (name: Name) =>
  keysOf(name)
    .map((key) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key)))
    .join(".");
const patternOf = (name: Name) => spelled(name).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
const LINE_START = String.raw`(?<=^\uFEFF?|\n)`;

/** The table's sub-tables go with it; a comment after it stays. */
export function withoutTable(text: string, name: Name): string {
  const header = String.raw`\[${patternOf(name)}(?:\.[^\]\n]+)?\][ \t]*(?:\r?\n|$)`;
  const entries = String.raw`(?:[ \t]*[^\s[#][^\n]*(?:\n|$))*`;
  const rest = text.replace(new RegExp(String.raw`(?:(?<=\n)\r?\n)?${LINE_START}${header}${entries}`, "g"), "");
  return text.endsWith("\n") ? rest : rest.replace(/\r?\n$/, "");
}

/** Puts the table at the end, in place of any earlier one. A text that ends without a line break still does. */
export function withTable(text: string, name: Name, values: object): string {
  const rest = withoutTable(text, name);
  const table = stringify(keysOf(name).reduceRight((inner, key) => ({ [key]: inner }), values)).trimEnd();
  const added = /^\uFEFF?$/.test(rest) ? `${table}\n` : rest.endsWith("\n") ? `\n${table}\n` : `\n\n${table}`;
  return rest + added.replaceAll("\n", rest.includes("\r\n") ? "\r\n" : "\n");
}

export const renameTable = (text: string, from: Name, to: Name) =>
  text.replace(new RegExp(String.raw`${LINE_START}\[${patternOf(from)}\]`), () => `[${spelled(to)}]`);
