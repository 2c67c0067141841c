import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { Annotation, Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { type RefObject, useEffect, useEffectEvent, useRef } from "react";

/** Marks a change that comes from the page, not from the keyboard. */
export const fromPage = Annotation.define<true>();

const readOnly = new Compartment();
const undoHistory = new Compartment();

const THEME = EditorView.theme({
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": {
    fontFamily: "var(--font-mono)",
    lineHeight: "1.65",
    minHeight: "14rem",
    maxHeight: "var(--editor-height, 50dvh)",
  },
  ".cm-content": { padding: "0.5rem 0", caretColor: "var(--color-ink)", minHeight: "14rem" },
  ".cm-line": { padding: "0 0.75rem" },
  ".cm-gutters": { background: "var(--color-subtle)", color: "var(--color-faint)", borderColor: "var(--color-line)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.5rem 0 0.75rem" },
  ".cm-specialChar": { color: "var(--color-danger)" },
});

/** The smallest edit from `old` to `text`, which keeps the cursor and the scroll position. */
function changeBetween(old: string, text: string) {
  let [from, tail] = [0, 0];
  const shortest = Math.min(old.length, text.length);
  while (from < shortest && old[from] === text[from]) from++;
  while (from + tail < shortest && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

type TextEditorProps = {
  /** Changing the label creates a new editor, with a new undo history. */
  label: string;
  text: string;
  isReadOnly: boolean;
  /** Read when the editor is made. */
  extensions?: () => Extension;
  viewRef?: RefObject<EditorView | null>;
  onChange: (text: string) => void;
};

/** Draws only the lines in view, so megabytes type as fast as a page. Its library is large: import it lazily. */
export function TextEditor({ label, text, isReadOnly, extensions, viewRef, onChange }: TextEditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const ownRef = useRef<EditorView>(null);
  const view = viewRef ?? ownRef;
  const shown = useRef(text);

  const change = useEffectEvent((typed: string) => {
    shown.current = typed;
    onChange(typed);
  });
  const create = useEffectEvent((label: string) => {
    shown.current = text;
    return new EditorView({
      parent: parent.current as HTMLElement,
      doc: text,
      extensions: [
        // Split on LF only, so that a lone carriage return is preserved.
        EditorState.lineSeparator.of("\n"),
        EditorView.clipboardInputFilter.of((pasted) => pasted.replaceAll("\r\n", "\n")),
        readOnly.of(EditorState.readOnly.of(isReadOnly)),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.lineWrapping,
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromPage))) change(state.doc.toString());
        }),
        [
          lineNumbers(),
          highlightSpecialChars(),
          undoHistory.of(history()),
          keymap.of([...defaultKeymap, ...historyKeymap]),
        ],
        [THEME, extensions?.() ?? []],
      ],
    });
  });
  useEffect(() => {
    const editor = create(label);
    view.current = editor;
    return () => editor.destroy();
  }, [label, view]);

  useEffect(() => {
    view.current?.dispatch({ effects: readOnly.reconfigure(EditorState.readOnly.of(isReadOnly)) });
  }, [isReadOnly, view]);

  useEffect(() => {
    if (shown.current === text) return;
    // Reset the undo history, so that Undo cannot restore erased text.
    const changes = changeBetween(shown.current, text);
    view.current?.dispatch({ changes, annotations: fromPage.of(true), effects: undoHistory.reconfigure([]) });
    view.current?.dispatch({ effects: undoHistory.reconfigure(history()) });
    shown.current = text;
  }, [text, view]);

  return <div ref={parent} className="text-sm touch:text-lg" />;
}
