import { countBelow, countWhile } from "@/lib/platform/bisect";
import { type IndexedText, indexText, type Span } from "@/lib/platform/markdown/anchor";

/** Skipping these elements makes a diff's text equal to the newer version's, so one anchor works in both. */
const NOT_THE_TEXT = "del, [data-change=del], summary, .md-source";

/** Converts between places in a rendered document's DOM and offsets in its text. */
class TextMap {
  readonly text: string;
  private index?: IndexedText;
  private readonly nodes: Text[] = [];
  private readonly starts: number[] = [];

  constructor(root: HTMLElement) {
    const skipped = new Set<Node>(root.querySelectorAll(NOT_THE_TEXT));
    let text = "";
    const visit = (parent: Node) => {
      for (let node = parent.firstChild; node; node = node.nextSibling) {
        if (node instanceof Text) {
          this.nodes.push(node);
          this.starts.push(text.length);
          text += node.data;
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
    const covered = this.text.slice(from, this.offsetOf(range.endContainer, range.endOffset));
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

  private pointAt(offset: number, character: number): [Text, number] {
    const index = countBelow(this.starts, character + 1) - 1;
    return [this.nodes[index] as Text, offset - (this.starts[index] ?? 0)];
  }

  private offsetOf(container: Node, offset: number): number {
    const point = new Range();
    point.setStart(container, offset);
    const next = countWhile(this.nodes.length, (index) => {
      const node = this.nodes[index] as Text;
      return node !== container && point.comparePoint(node, 0) < 0;
    });
    return (this.starts[next] ?? this.text.length) + (this.nodes[next] === container ? offset : 0);
  }
}

const maps = new WeakMap<HTMLElement, TextMap>();

/** Built on first use. A root element's content never changes, so the map stays valid. */
export function textMapOf(root: HTMLElement): TextMap {
  const map = maps.get(root) ?? new TextMap(root);
  maps.set(root, map);
  return map;
}
