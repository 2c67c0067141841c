import { EditorView } from "@codemirror/view";
import { useEffect, useRef } from "react";
import { TextEditor } from "@/components/platform/ui/text-editor";
import type { Finding } from "@/lib/platform/validation/finding";
import { flagged, type Lock, locksFor, setFlagged } from "./locks";

const THEME = EditorView.theme({
  ".cm-locked": {
    background: "var(--color-accent-soft)",
    color: "var(--color-muted)",
    boxShadow: "inset 2px 0 var(--color-accent)",
  },
  ".cm-flagged": { background: "var(--color-warning-soft)" },
  ".cm-secret": { background: "var(--color-hover)", color: "var(--color-muted)", borderRadius: "0.25rem" },
});

type CodeEditorProps = {
  path: string;
  text: string;
  isReadOnly: boolean;
  findings: Finding[];
  onChange: (text: string) => void;
  onRefused: (lock: Lock) => void;
};

export default function CodeEditor({ path, text, isReadOnly, findings, onChange, onRefused }: CodeEditorProps) {
  const view = useRef<EditorView>(null);
  const refuse = useRef(onRefused);
  useEffect(() => {
    refuse.current = onRefused;
  });

  useEffect(() => {
    const lines = findings.flatMap(({ location: { line }, message }) => (line ? { line, message } : []));
    view.current?.dispatch({ effects: setFlagged.of(lines) });
  }, [findings]);

  return (
    <TextEditor
      label={`Text of ${path}`}
      text={text}
      isReadOnly={isReadOnly}
      extensions={() => [THEME, flagged, locksFor(path, (lock) => refuse.current(lock))]}
      viewRef={view}
      onChange={onChange}
    />
  );
}
