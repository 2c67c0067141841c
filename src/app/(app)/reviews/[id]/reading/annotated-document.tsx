import { useMemo } from "react";
import { usePeople } from "@/components/identity/project/people";
import { Document } from "@/components/platform/document/document";
import { SelectionActions } from "@/components/platform/document/selection-actions";
import { textMapOf } from "@/components/platform/document/text-map";
import { useHighlight } from "@/components/platform/document/use-passages";
import { useSelection } from "@/components/platform/document/use-selection";
import { anchorAt } from "@/lib/platform/markdown/anchor";
import { KIND_TRAITS, type KindName } from "@/lib/reviews/kinds/traits";
import type { DiscussionState } from "../discussion/use-discussion";

type AnnotatedDocumentProps = {
  html: string;
  kind: KindName;
  discussion: DiscussionState;
  root: HTMLElement | null;
  onMount: (root: HTMLElement | null) => void;
};

/** The document with its open threads highlighted, in which a selected passage starts a new one. */
export function AnnotatedDocument({ html, kind, discussion, root, onMount }: AnnotatedDocumentProps) {
  const { mayWrite } = usePeople();
  const { open, documentPlaces: places, activeId, actions } = discussion;
  const marked = useMemo(
    () =>
      open.flatMap(({ first: { id } }) => {
        const span = places.get(id);
        return span ? { id, span } : [];
      }),
    [open, places],
  );
  const [selected, clearSelection] = useSelection(root, marked, actions.open);
  const chosen = (mayWrite && selected?.span) || places.get(activeId ?? "");
  const threadSpans = useMemo(() => marked.map(({ span }) => span), [marked]);
  const chosenSpans = useMemo(() => (chosen ? [chosen] : []), [chosen]);
  useHighlight("thread", root, threadSpans);
  useHighlight("chosen", root, chosenSpans);

  function begin(isSuggestion: boolean) {
    if (!selected) return;
    discussion.beginDraft(anchorAt(textMapOf(selected.root).indexed, selected.span), isSuggestion);
    clearSelection();
  }

  return (
    <div className="relative">
      <Document html={html} onMount={onMount} />
      {selected && mayWrite && (
        <SelectionActions
          selected={selected}
          onComment={() => begin(false)}
          onSuggest={KIND_TRAITS[kind].editable ? () => begin(true) : undefined}
        />
      )}
    </div>
  );
}
