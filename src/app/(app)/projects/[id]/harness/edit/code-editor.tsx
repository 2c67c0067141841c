import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { useEffect, useEffectEvent, useRef } from "react";
import type { Finding } from "@/lib/validation/finding";
import { flagged, fromPage, type Lock, locksFor, setFlagged } from "./locks";

const THEME = EditorView.theme({
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--font-mono)", lineHeight: "1.65", minHeight: "14rem", maxHeight: "50dvh" },
  ".cm-content": { padding: "0.5rem 0", caretColor: "var(--color-ink)", minHeight: "14rem" },
  ".cm-line": { padding: "0 0.75rem" },
  ".cm-gutters": { background: "var(--color-subtle)", color: "var(--color-faint)", borderColor: "var(--color-line)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.5rem 0 0.75rem" },
  ".cm-locked": {
    background: "var(--color-accent-soft)",
    color: "var(--color-muted)",
    boxShadow: "inset 2px 0 var(--color-accent)",
  },
  ".cm-flagged": { background: "var(--color-warning-soft)" },
  ".cm-secret": { background: "var(--color-hover)", color: "var(--color-muted)", borderRadius: "0.25rem" },
  ".cm-specialChar": { color: "var(--color-danger)" },
});

type CodeEditorProps = {
  path: string;
  text: string;
  isReadOnly: boolean;
  findings: Finding[];
  onChange: (text: string) => void;
  onRefused: (lock: Lock) => void;
};

/** Only what differs, so that the cursor and the scroll position stay. */
function changeBetween(old: string, text: string) {
  let [from, tail] = [0, 0];
  const shortest = Math.min(old.length, text.length);
  while (from < shortest && old[from] === text[from]) from++;
  while (from + tail < shortest && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

export default function CodeEditor({ path, text, isReadOnly, findings, onChange, onRefused }: CodeEditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const firstText = useEffectEvent(() => text);
  const change = useEffectEvent(onChange);
  const refuse = useEffectEvent(onRefused);

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current as HTMLElement,
      doc: firstText(),
      extensions: [
        // A lone carriage return stays the character that it is.
        EditorState.lineSeparator.of("\n"),
        EditorView.clipboardInputFilter.of((pasted) => pasted.replaceAll("\r\n", "\n")),
        EditorState.readOnly.of(isReadOnly),
        EditorView.contentAttributes.of({ "aria-label": `Text of ${path}`, tabindex: "0" }),
        EditorView.lineWrapping,
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromPage))) change(state.doc.toString());
        }),
        [lineNumbers(), highlightSpecialChars(), history(), keymap.of([...defaultKeymap, ...historyKeymap])],
        [THEME, flagged, locksFor(path, (lock) => refuse(lock))],
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [path, isReadOnly]);

  useEffect(() => {
    const shown = view.current?.state.doc.toString() ?? text;
    if (shown !== text) view.current?.dispatch({ changes: changeBetween(shown, text), annotations: fromPage.of(true) });
  }, [text]);

  useEffect(() => {
    const lines = findings.flatMap(({ location: { line }, message }) => (line ? { line, message } : []));
    view.current?.dispatch({ effects: setFlagged.of(lines) });
  }, [findings]);

  return <div ref={parent} className="text-sm touch:text-lg" />;
}
