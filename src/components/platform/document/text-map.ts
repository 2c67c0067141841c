import { countBelow, countWhile } from "@/lib/platform/bisect";
import { type IndexedText, indexText, type Span } from "@/lib/platform/markdown/anchor";
import { originalOf, translationCount } from "../ui/translation";

/** Skipping these elements makes a diff's text equal to the newer version's, so one anchor works in both. */
const NOT_THE_TEXT = "del, [data-change=del], summary, .md-source";

/**
 * Converts between places in a rendered document's DOM and offsets in its text. A piece that the browser has translated
 * counts as its original, and can only be taken whole: a comment must quote what the agent wrote.
 */
class TextMap {
  readonly text: string;
  readonly translationCount = translationCount();
  private index?: IndexedText;
  private readonly nodes: Node[] = [];
  private readonly starts: number[] = [];

  constructor(root: HTMLElement) {
    const skipped = new Set<Node>(root.querySelectorAll(NOT_THE_TEXT));
    let text = "";
    const visit = (parent: Node) => {
      for (let node = parent.firstChild; node; node = node.nextSibling) {
        const data = node instanceof Text ? node.data : originalOf(node);
        if (data !== undefined) {
          this.nodes.push(node);
          this.starts.push(text.length);
          text += data;
        } else if (!skipped.has(node)) visit(node);
      }
    };
    visit(root);
    this.text = text;
  }

  get indexed() {
    this.index ??= indexText(this.text);
    return this.index;
  }

  /** The part of the text that a range covers, without white space at its ends; null if there is none. */
  spanOf(range: Range): Span | null {
    const from = this.offsetOf(range.startContainer, range.startOffset);
    const covered = this.text.slice(from, this.offsetOf(range.endContainer, range.endOffset, true));
    const start = from + covered.length - covered.trimStart().length;
    return covered.trim() ? { start, end: start + covered.trim().length } : null;
  }

  /** A static range, because the browser updates every live one on every change to the page. */
  rangeOf({ start, end }: Span): StaticRange {
    const [startContainer, startOffset] = this.pointAt(start, start);
    const [endContainer, endOffset] = this.pointAt(end, end - 1);
    return new StaticRange({ startContainer, startOffset, endContainer, endOffset });
  }

  rectsOf(span: Span): DOMRect[] {
    const { startContainer, startOffset, endContainer, endOffset } = this.rangeOf(span);
    const range = new Range();
    range.setStart(startContainer, startOffset);
    range.setEnd(endContainer, endOffset);
    return [...range.getClientRects()];
  }

  private pointAt(offset: number, character: number): [Node, number] {
    const index = countBelow(this.starts, character + 1) - 1;
    const node = this.nodes[index] as Node;
    if (node instanceof Element) return [node, offset > character ? node.childNodes.length : 0];
    return [node, offset - (this.starts[index] ?? 0)];
  }

  private offsetOf(container: Node, offset: number, isEnd = false): number {
    const point = new Range();
    point.setStart(container, offset);
    const next = countWhile(this.nodes.length, (index) => {
      const node = this.nodes[index] as Node;
      return !node.contains(container) && point.comparePoint(node, 0) < 0;
    });
    const node = this.nodes[next];
    const start = this.starts[next] ?? this.text.length;
    if (!node?.contains(container)) return start;
    if (node instanceof Text) return start + offset;
    return isEnd && offset > 0 ? (this.starts[next + 1] ?? this.text.length) : start;
  }
}

const maps = new WeakMap<HTMLElement, TextMap>();

/** Built on first use. Only translation changes a root element's content. */
export function textMapOf(root: HTMLElement): TextMap {
  const known = maps.get(root);
  const map = known?.translationCount === translationCount() ? known : new TextMap(root);
  maps.set(root, map);
  return map;
}
