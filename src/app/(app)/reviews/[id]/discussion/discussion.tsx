import clsx from "clsx";
import { memo, useDeferredValue, useEffect, useMemo, useRef, useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import { Dialog } from "@/components/platform/ui/dialog";
import { useIsWide } from "@/components/platform/ui/use-width";
import type { Thread } from "@/lib/reviews/comments/threads";
import { KIND_VIEWS } from "../kinds";
import { PassageComposer } from "./passage-composer";
import { ThreadCard } from "./thread-card";
import { type DiscussionState, isTouched } from "./use-discussion";

type ThreadsProps = { threads: Thread[] } & Pick<
  DiscussionState,
  "places" | "version" | "editableDigest" | "activeId" | "actions"
>;

const SELECTING_HINT = (
  <>
    <span className="pointer-coarse:hidden">Select some text</span>
    <span className="not-pointer-coarse:hidden">Tap a paragraph</span> to discuss it. Open threads go to the agent with
    the decision.
  </>
);

const NO_THREADS: Thread[] = [];
/** With more threads than this, render them after the first paint, so that the document shows first. */
const FEW = 30;

const Threads = memo(function Threads({ threads, places, activeId, ...common }: ThreadsProps) {
  return threads.map((thread) => (
    <ThreadCard
      key={thread.first.id}
      {...thread}
      {...common}
      place={places.get(thread.first.id)}
      isActive={thread.first.id === activeId}
    />
  ));
});

/** Deferred, since a new version changes every card, and there may be a thousand. */
function useCardProps({ places, version, editableDigest, activeId, actions }: DiscussionState) {
  return useDeferredValue(
    useMemo(
      () => ({ places, version, editableDigest, activeId, actions }),
      [places, version, editableDigest, activeId, actions],
    ),
  );
}

/** On wide screens, scrolls to the thread whose passage was clicked, or to the one that the user just started. */
function useScrollToThread({ threads, openedId }: DiscussionState, shown: Thread[]) {
  const isWide = useIsWide();
  const { me } = usePeople();
  const ownLastOf = (list: Thread[]) => list.findLast(({ first }) => first.authorId === me.id)?.first.id;
  const known = useRef(ownLastOf(threads));
  const ownLast = ownLastOf(shown);
  useEffect(() => {
    if (isWide && ownLast !== known.current) scrollToThread(ownLast);
  }, [isWide, ownLast]);
  useEffect(() => {
    if (isWide) scrollToThread(openedId);
  }, [isWide, openedId]);
}

const scrollToThread = (id?: string) => document.getElementById(`thread-${id}`)?.scrollIntoView({ block: "nearest" });

/** Scrolls once to the thread in the URL's fragment, which search results link to. */
function useLinkedThread({ actions }: DiscussionState, shown: Thread[], showResolved: () => void) {
  const hasGone = useRef(false);
  useEffect(() => {
    const thread = !hasGone.current && shown.find(({ first }) => location.hash === `#thread-${first.id}`);
    if (!thread) return;
    const card = document.getElementById(`thread-${thread.first.id}`);
    if (!card) return showResolved();
    hasGone.current = true;
    actions.showPassage(thread.first.id, null);
    card.scrollIntoView({ block: "center" });
  });
}

export function Discussion({ discussion, className }: { discussion: DiscussionState; className: string }) {
  const { mayWrite } = usePeople();
  const isWide = useIsWide();
  const threads = useDeferredValue(
    discussion.threads,
    discussion.threads.length > FEW ? NO_THREADS : discussion.threads,
  );
  const unresolved = useMemo(() => threads.filter(({ first }) => !first.resolvedById), [threads]);
  const resolved = useMemo(() => threads.filter(({ first }) => first.resolvedById), [threads]);
  const [showsResolved, setShowsResolved] = useState(false);
  const cardProps = useCardProps(discussion);
  useScrollToThread(discussion, threads);
  useLinkedThread(discussion, threads, () => setShowsResolved(true));
  const { open, drafts, openedId } = discussion;

  return (
    <section id="discussion" aria-label="Discussion" className={clsx("flex scroll-mt-11 flex-col gap-2.5", className)}>
      <h2 className="font-semibold text-sm">
        Discussion {open.length > 0 && <span className="ml-1 font-normal text-faint">{open.length} open</span>}
      </h2>
      {drafts.map(
        (draft) =>
          (isWide || draft.id !== openedId) && (
            <div key={draft.id} className="rounded-lg border border-accent/50 bg-raised p-3">
              <PassageComposer draft={draft} discussion={discussion} />
            </div>
          ),
      )}
      {discussion.threads.length + drafts.length === 0 && (
        <p className="text-faint text-sm">
          Nothing yet. {mayWrite && (KIND_VIEWS[discussion.kind].discussionHint ?? SELECTING_HINT)}
        </p>
      )}
      <Threads threads={unresolved} {...cardProps} />
      {resolved.length > 0 && (
        <details open={showsResolved} onToggle={({ currentTarget }) => setShowsResolved(currentTarget.open)}>
          <summary className="py-1 touch:py-3 text-muted text-sm hover:text-ink">{resolved.length} resolved</summary>
          <div className="mt-1.5 flex flex-col gap-2.5">
            {showsResolved && <Threads threads={resolved} {...cardProps} />}
          </div>
        </details>
      )}
    </section>
  );
}

/** On a narrow screen, a passage's thread or draft opens over the document, which keeps its place. */
export function DiscussionSheet({ discussion }: { discussion: DiscussionState }) {
  const { drafts, open, openedId, actions, removeDraft } = discussion;
  const cardProps = useCardProps(discussion);
  const draft = drafts.find(({ id }) => id === openedId);
  const thread = open.find(({ first }) => first.id === openedId);
  if (!draft && !thread) return null;
  return (
    <Dialog
      title={thread ? "Thread" : "New thread"}
      onClose={() => (draft && !isTouched(draft) ? removeDraft(draft.id) : actions.close())}
    >
      {draft && <PassageComposer draft={draft} discussion={discussion} />}
      {thread && <Threads threads={[thread]} {...cardProps} activeId={undefined} />}
    </Dialog>
  );
}
