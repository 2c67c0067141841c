import { EditorState, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { fromPage } from "@/components/platform/ui/text-editor";
import { findBlocks } from "@/lib/harness/blocks";
import type { Installer } from "@/lib/harness/installers";
import { MASK } from "@/lib/harness/mask";

/** Why an edit was refused: it touched this installer's managed block, or a masked secret. */
export type Lock = Installer | "secret";

const LOCKED_LINE = Decoration.line({ class: "cm-locked" });

/** Blocks edits inside managed blocks. A masked secret can only be deleted whole. */
export function locksFor(path: string, onRefused: (lock: Lock) => void) {
  function find(doc: Text) {
    const text = doc.toString();
    const mark = (lock: Lock) => Decoration.mark({ lock, class: lock === "secret" ? "cm-secret" : undefined });
    const blocks = findBlocks(path, text).blocks.flatMap(({ installer, start, end, firstLine, lastLine }) => [
      mark(installer).range(start, end),
      ...Array.from({ length: lastLine - firstLine + 1 }, (_, at) => LOCKED_LINE.range(doc.line(firstLine + at).from)),
    ]);
    const masks = [...text.matchAll(MASK)].map(({ 0: mask, index }) =>
      mark("secret").range(index, index + mask.length),
    );
    return Decoration.set([...blocks, ...masks], true);
  }
  const locks = StateField.define<DecorationSet>({
    create: ({ doc }) => find(doc),
    update: (known, transaction) => (transaction.docChanged ? find(transaction.newDoc) : known),
    provide: (field) => EditorView.decorations.from(field),
  });
  const guard = EditorState.transactionFilter.of((transaction) => {
    let refused: Lock | undefined;
    transaction.changes.iterChangedRanges((from, to) => {
      transaction.startState.field(locks).between(from, to, (start, end, { spec: { lock } }) => {
        const isRemovedWhole = lock === "secret" && from <= start && to >= end;
        if (lock && from < end && to > start && !isRemovedWhole) refused = lock;
      });
    });
    if (!refused || transaction.annotation(fromPage)) return transaction;
    onRefused(refused);
    return [];
  });
  return [locks, guard];
}

export const setFlagged = StateEffect.define<{ line: number; message: string }[]>();

/** The lines that have findings. */
export const flagged = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(known, { effects, changes, newDoc }) {
    const lines = effects.find((effect) => effect.is(setFlagged))?.value as
      | { line: number; message: string }[]
      | undefined;
    if (!lines) return known.map(changes);
    const marks = lines
      .filter(({ line }) => line <= newDoc.lines)
      .map(({ line, message }) =>
        Decoration.line({ class: "cm-flagged", attributes: { title: message } }).range(newDoc.line(line).from),
      );
    return Decoration.set(marks, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
