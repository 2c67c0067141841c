// Rewrites a JSON text to hold a new value, in one pass. Unchanged parts keep their bytes: `4.0`, escapes, spacing.

import { type Node, parseTree } from "jsonc-parser";
import { bomAsSpace } from "@/lib/platform/text/bom";

export interface JsonStyle {
  /** As Python's `json.dumps(sort_keys=True)` writes: keys in order, and nothing but ASCII. */
  sortedAscii?: boolean;
}

type Members = Record<string, unknown>;

const isObject = (value: unknown): value is Members => typeof value === "object" && !!value && !Array.isArray(value);
const endOf = (node: Node) => node.offset + node.length;
const escaped = (json: string) =>
  json.replace(/[\u007f-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

export function rewriteJson(text: string, before: unknown, after: unknown, { sortedAscii }: JsonStyle = {}): string {
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const isOneLine = !text.trim().includes("\n") && text.includes('"');
  const escapes = sortedAscii || /\\u(?!00[01])/.test(text);
  const unit = /\n([ \t]+)\S/.exec(text)?.[1] ?? "  ";
  const colon = /^[^"]*"(?:[^"\\]|\\.){0,200}"([ \t]*:[ \t]*)/.exec(text)?.[1] ?? ": ";
  const sourceOf = (node: Node) => text.slice(node.offset, endOf(node));
  const scalar = (value: unknown) => (escapes ? escaped(JSON.stringify(value)) : JSON.stringify(value));

  /** The spacing after a container's opening bracket, between its parts, and before its closing bracket. */
  function spacingOf(node: Node | undefined, indent: string) {
    const [first, second] = node?.children ?? [];
    const last = node?.children?.at(-1);
    const open = node && first ? text.slice(node.offset + 1, first.offset) : isOneLine ? "" : newline + indent + unit;
    const close = node && last ? text.slice(endOf(last), endOf(node) - 1) : isOneLine ? "" : newline + indent;
    const between =
      first && second ? text.slice(endOf(first), second.offset) : `,${open || colon.slice(-1).replace(":", "")}`;
    return { open, between, close, inner: open.includes("\n") ? open.slice(open.lastIndexOf("\n") + 1) : indent };
  }

  function itemsOf(items: unknown[], indent: string, nodes: Node[], old: unknown[]) {
    const kept = new Map(old.map((item, index) => [JSON.stringify(item), index]));
    return items.map((item, index) => {
      const json = JSON.stringify(item);
      const from = JSON.stringify(old[index]) === json ? index : (kept.get(json) ?? index);
      return write(item, indent, nodes[from], old[from]);
    });
  }

  function membersOf(members: Members, indent: string, nodes: Node[], old: Members) {
    const properties = new Map(nodes.map((node) => [node.children?.[0]?.value as string, node]));
    const keys = [...new Set([...properties.keys(), ...Object.keys(members)])].filter(
      (key) => Object.hasOwn(members, key) && members[key] !== undefined,
    );
    const present = [...properties.keys()];
    if (sortedAscii && present.every((key, index) => key >= (present[index - 1] ?? ""))) keys.sort();
    return keys.map((key) => {
      const property = properties.get(key);
      const node = property?.children?.[1];
      const label = property && node ? text.slice(property.offset, node.offset) : scalar(key) + colon;
      return label + write(members[key], indent, node, old[key]);
    });
  }

  function write(value: unknown, indent: string, node?: Node, old?: unknown): string {
    if (node && (value === old || JSON.stringify(value) === JSON.stringify(old))) return sourceOf(node);
    const isList = Array.isArray(value);
    if (!isList && !isObject(value)) return scalar(value);
    const same = node?.type === (isList ? "array" : "object") ? node : undefined;
    const { open, between, close, inner } = spacingOf(same, indent);
    const parts = isList
      ? itemsOf(value, inner, same?.children ?? [], same ? (old as unknown[]) : [])
      : membersOf(value, inner, same?.children ?? [], same ? (old as Members) : {});
    const body = parts.length > 0 ? open + parts.join(between) + close : "";
    return isList ? `[${body}]` : `{${body}}`;
  }

  const root = parseTree(bomAsSpace(text));
  if (!root) return `${write(after, "")}\n`;
  return text.slice(0, root.offset) + write(after, "", root, before) + text.slice(endOf(root));
}
