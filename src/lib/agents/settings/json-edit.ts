// Edits to a JSON text that leave every other byte alone. jsonc-parser's own `modify` reformats neighbouring lines.

import { type JSONPath, type Node, parseTree, visit } from "jsonc-parser";
import { bomAsSpace } from "@/lib/platform/text/bom";

export type { JSONPath };

const treeOf = (text: string) => parseTree(bomAsSpace(text)) as Node;
const endOf = (node: Node) => node.offset + node.length;
const splice = (text: string, from: number, to: number, added = "") => text.slice(0, from) + added + text.slice(to);

function commentRangesIn(text: string) {
  const ranges: [from: number, to: number][] = [];
  if (/\/[/*]/.test(text))
    visit(bomAsSpace(text), { onComment: (from, length) => void ranges.push([from, from + length]) });
  return ranges;
}

export const commentsIn = (text: string) => commentRangesIn(text).map((range) => text.slice(...range));

export function withoutComments(text: string) {
  const edges = [0, ...commentRangesIn(text).flat(), text.length];
  return edges.flatMap((from, index) => (index % 2 ? [] : text.slice(from, edges[index + 1]))).join(" ");
}

/** Of two equal keys the last counts, as in JSON.parse. */
function nodeAt(node: Node | undefined, [step, ...rest]: JSONPath): Node | undefined {
  if (!node || step === undefined) return node;
  if (typeof step === "number") return nodeAt(node.type === "array" ? node.children?.[step] : undefined, rest);
  const properties = node.type === "object" ? node.children : [];
  return nodeAt(properties?.findLast(({ children }) => children?.[0]?.value === step)?.children?.[1], rest);
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

/** Adds a last member or item, laid out as its neighbours are. */
function add(text: string, container: Node, label: string, value: unknown): string {
  const last = container.children?.at(-1);
  const onOneLine = last && !text.slice(container.offset, last.offset).includes("\n");
  if (onOneLine) return splice(text, endOf(last), endOf(last), `, ${label}${JSON.stringify(value)}`);

  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const unit = /\n([ \t]+)\S/.exec(text)?.[1] ?? "  ";
  const outer = indentAt(text, container.offset);
  const lineStart = newline + (last ? indentAt(text, last.offset) : outer + unit);
  const member = lineStart + label + JSON.stringify(value, null, unit).replaceAll("\n", lineStart);
  if (last) return splice(text, endOf(last), endOf(last), `,${member}`);
  const [from, to] = [container.offset + 1, endOf(container) - 1];
  const hasComments = text.slice(from, to).trim() !== "";
  return hasComments ? splice(text, from, from, member) : splice(text, from, to, member + newline + outer);
}

/** Sets the member at `path`, making any objects that lead to it. */
export function setIn(text: string, path: string[], value: unknown): string {
  const tree = treeOf(text);
  const present = nodeAt(tree, path);
  if (present) return splice(text, present.offset, endOf(present), JSON.stringify(value));
  const [parentPath, key] = [path.slice(0, -1), path.at(-1) as string];
  const parent = nodeAt(tree, parentPath);
  return parent ? add(text, parent, `${JSON.stringify(key)}: `, value) : setIn(text, parentPath, { [key]: value });
}

/** Adds an item to the list at `path`, making the list if there is none. */
export function appendIn(text: string, path: string[], value: unknown): string {
  const list = nodeAt(treeOf(text), path);
  return list ? add(text, list, "", value) : setIn(text, path, [value]);
}

/** Removes the member or item at `path`, if there is one. It is the exact inverse of adding beside a neighbour. */
export function removeIn(text: string, path: JSONPath): string {
  const value = nodeAt(treeOf(text), path);
  const member = value?.parent?.type === "property" ? value.parent : value;
  const container = member?.parent;
  if (!member || !container?.children) return text;
  const index = container.children.indexOf(member);
  const [before, after] = [container.children[index - 1], container.children[index + 1]];
  // The gap that has the member's comma.
  const [from, to] = before ? [endOf(before), member.offset] : [endOf(member), after?.offset ?? endOf(container) - 1];
  const comments = commentRangesIn(text).filter(([start]) => start > container.offset && start < to);
  const isBare = comments.every(([start]) => start < from);
  if (isBare && before) return splice(text, from, endOf(member));
  if (isBare && after) return splice(text, member.offset, to);
  if (comments.length === 0) return splice(text, container.offset + 1, to);

  // The user's comments stay, each with the line break that ends it.
  const comma = [...text.slice(from, to).matchAll(/,/g)]
    .map(({ index }) => from + index)
    .find((at) => comments.every(([start, end]) => at < start || at >= end));
  const gap = comma ? text.slice(from, comma) + text.slice(comma + 1, to) : text.slice(from, to);
  const head = before ? text.slice(0, from) + gap : text.slice(0, member.offset);
  const tail = before ? text.slice(endOf(member)) : gap + text.slice(to);
  return (/^[ \t]*\r?\n/.test(tail) ? head.trimEnd() : head) + tail;
}
