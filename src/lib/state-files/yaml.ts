// YAML is written with the library that Dev Flow uses, so that its files come back byte for byte.

import { type Document, isSeq, parseDocument, stringify, visit } from "yaml";
import { listIn, objectIn } from "@/lib/platform/loose";
import { bomOf } from "@/lib/platform/text/bom";

export const yamlOf = (value: unknown) => stringify(value, { aliasDuplicateObjects: false });

const nodeOf = (document: Document, value: unknown) => document.createNode(value, { aliasDuplicateObjects: false });

/** Replaces an alias with its value if its anchor has been removed. */
function resolveOrphanAliases(document: Document, values: Map<unknown, unknown>) {
  visit(document, {
    Alias: (_key, alias) => (alias.resolve(document) ? undefined : nodeOf(document, values.get(alias))),
  });
}

/** Rewrites a YAML mapping to hold a new value. Comments, indentation, and the members and list items that stay are kept. */
export function rewriteYaml(text: string, before: unknown, after: unknown): string {
  const [old, next] = [objectIn(before), objectIn(after)];
  const mark = bomOf(text);
  const bare = text.slice(mark.length).replace(/\r\n?/g, "\n");
  const document = parseDocument(bare, { uniqueKeys: false });
  const aliased = new Map<unknown, unknown>();
  visit(document, { Alias: (_key, alias) => void aliased.set(alias, alias.resolve(document)?.toJS(document)) });

  for (const key of Object.keys({ ...old, ...next })) {
    const [value, node] = [next[key], document.get(key, true)];
    if (JSON.stringify(value) === JSON.stringify(old[key])) continue;
    if (value === undefined) document.delete(key);
    else if (isSeq(node) && Array.isArray(value)) {
      const kept = new Map(listIn(old[key]).map((item, index) => [JSON.stringify(item), node.items[index]]));
      node.items = value.map((item) => kept.get(JSON.stringify(item)) ?? nodeOf(document, item));
    } else document.set(key, typeof value === "object" ? nodeOf(document, value) : value);
  }
  resolveOrphanAliases(document, aliased);
  const indent = /^[^\s#-].*\n( +)[^\s#-]/m.exec(bare)?.[1]?.length ?? 2;
  const written = document.toString({ indent, indentSeq: !/^- /m.test(bare) });
  return mark + (text.includes("\r\n") ? written.replaceAll("\n", "\r\n") : written);
}
