import { useMemo, useState } from "react";
import { useJsonDraft } from "@/components/platform/data/use-draft";
import { revealSpan } from "@/components/platform/document/use-passages";
import { useShortcut } from "@/components/platform/ui/use-shortcut";
import type { ReviewDetail } from "@/components/reviews/queries";
import type { Anchor, Span } from "@/lib/platform/markdown/anchor";
import { randomId } from "@/lib/platform/request-ids";
import { isOpen, threadsOf } from "@/lib/reviews/comments/threads";
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import { type Places, usePlaces } from "./use-places";

/** A thread on a passage, not yet posted. It keeps the version that it was begun on. */
export interface PassageDraft {
  id: string;
  version: number;
  anchor: Anchor;
  body: string;
  suggestion?: string;
}

export const isTouched = ({ body, suggestion, anchor }: PassageDraft) =>
  body || (suggestion ?? anchor.quote) !== anchor.quote;

/** A review's threads and drafts, the positions of their passages, and the active thread. */
export function useDiscussion(review: ReviewDetail, root: HTMLElement | null, version: number) {
  const { id: reviewId, comments } = review;
  const threads = useMemo(() => threadsOf(comments), [comments]);
  const open = useMemo(() => threads.filter(isOpen), [threads]);
  const [stored, store] = useJsonDraft<PassageDraft[]>(`${reviewId}:passages`);
  const drafts = stored ?? [];
  const passages = useMemo(() => [...comments, ...(stored ?? [])], [comments, stored]);
  const [documentPlaces, carried] = usePlaces(reviewId, version, root, passages);
  /** Set by a view that shows file diffs: the row of each line thread. */
  const [linePlaces, setLinePlaces] = useState<Places>(new Map());
  const places: Places = useMemo(() => new Map([...documentPlaces, ...linePlaces]), [documentPlaces, linePlaces]);
  /** With `isOpened`, show the thread (in a sheet on narrow screens). Otherwise show its passage. */
  const [active, setActive] = useState<{ id: string; isOpened: boolean } | null>(null);

  const actions = useMemo(
    () => ({
      open: (id: string) => setActive({ id, isOpened: true }),
      close: () => setActive(null),
      showPassage(id: string, span: Span | null | undefined) {
        setActive({ id, isOpened: false });
        if (root && span && !linePlaces.has(id)) revealSpan(root, span);
      },
    }),
    [root, linePlaces],
  );

  function step(by: 1 | -1) {
    const at = open.findIndex(({ first }) => first.id === active?.id);
    const id = open.at(at < 0 ? Math.min(by, 0) : (at + by) % open.length)?.first.id;
    if (!id) return;
    document.getElementById(`thread-${id}`)?.focus();
    actions.showPassage(id, places.get(id));
  }
  useShortcut("j", () => step(1));
  useShortcut("k", () => step(-1));

  return {
    reviewId,
    kind: review.kind,
    version,
    /** The digest that suggestions apply to. Null unless the review is editable and its latest version is shown. */
    editableDigest:
      review.state === "pending" && KIND_TRAITS[review.kind].editable && version === review.versions.length
        ? review.digest
        : null,
    threads,
    open,
    drafts,
    places,
    documentPlaces,
    passages,
    carried,
    setLinePlaces,
    active,
    activeId: active?.id,
    openedId: active?.isOpened ? active.id : undefined,
    actions,
    beginDraft(anchor: Anchor, isSuggestion: boolean) {
      const draft = { id: randomId(), version, anchor, body: "", suggestion: isSuggestion ? anchor.quote : undefined };
      store([...drafts.filter(isTouched), draft]);
      actions.open(draft.id);
    },
    changeDraft: (changed: PassageDraft) => store(drafts.map((draft) => (draft.id === changed.id ? changed : draft))),
    removeDraft(id: string) {
      const rest = drafts.filter((draft) => draft.id !== id);
      store(rest.length > 0 ? rest : null);
      actions.close();
    },
  };
}

export type DiscussionState = ReturnType<typeof useDiscussion>;
