// A browser translates a page by putting a <font> element in the place of each text node. React knows only the text nodes:
// it would fail to insert beside them or remove them, and its updates to them would never show.

const originals = new WeakMap<Node, Text[]>();
const translations = new WeakMap<Node, Element>();
let changes = 0;

/** The text that this node is a translation of, if it is one. */
export const originalOf = (node: Node) =>
  originals
    .get(node)
    ?.map(({ data }) => data)
    .join("");

/** Goes up whenever text is translated or put back. */
export const translationCount = () => changes;

const isFont = (node: Node | null | undefined): node is Element => node?.nodeName === "FONT";

/** Puts a translated text node back. The browser then translates it anew. */
function restore(text: Node | null) {
  const font = text && !text.parentNode && translations.get(text);
  if (font) font.replaceWith(...(originals.get(font) ?? []));
}

export function allowTranslation() {
  const updates = new MutationObserver((records) => {
    for (const { target } of records) restore(target);
  });
  new MutationObserver((records) => {
    const added = new Set<Node>();
    for (const { addedNodes, removedNodes } of records) {
      for (const node of addedNodes) if (isFont(node)) added.add(node);
      for (const node of removedNodes) if (isFont(node)) changes++;
    }
    if (added.size === 0) return;
    changes++;
    for (const { addedNodes, removedNodes, previousSibling, nextSibling } of records) {
      // Neighbouring text nodes can share one translation.
      const font = [addedNodes[0], previousSibling, nextSibling].filter(isFont).find((node) => added.has(node));
      for (const text of removedNodes) {
        if (!font || !(text instanceof Text) || text.parentNode) continue;
        originals.set(font, [...(originals.get(font) ?? []), text]);
        translations.set(text, font);
        updates.observe(text, { characterData: true });
      }
    }
  }).observe(document, { subtree: true, childList: true });

  // A translator that works in another way can leave a node that cannot be put back. That must not end the page either.
  const { insertBefore, removeChild } = Node.prototype;
  Node.prototype.insertBefore = function <Added extends Node>(node: Added, next: Node | null) {
    restore(next);
    return insertBefore.call(this, node, next?.parentNode === this ? next : null) as Added;
  };
  Node.prototype.removeChild = function <Removed extends Node>(node: Removed) {
    restore(node);
    return node.parentNode === this ? (removeChild.call(this, node) as Removed) : node;
  };
}
