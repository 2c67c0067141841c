import { useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { revealSpan } from "@/components/platform/document/use-passages";
import type { ReviewDetail } from "@/components/reviews/queries";
import type { DiscussionState } from "../discussion/use-discussion";
import type { Reading } from "../reading/use-reading";
import type { View } from "../reading/use-view";
import { FileView } from "./file-view";
import { usePaths } from "./use-paths";

type Props = { review: ReviewDetail; reading: Reading; discussion: DiscussionState; root: HTMLElement | null };

/** Marks the paths that are new, and makes links of the doubtful ones that exist. */
function useMarks(root: HTMLElement | null, { paths }: ReturnType<typeof usePaths>) {
  useEffect(() => {
    for (const link of root?.querySelectorAll<HTMLAnchorElement>("a[data-path]") ?? []) {
      const { path = "", href } = link.dataset;
      const state = paths.get(path)?.state;
      if (!href) link.dataset.state = state ?? "unknown";
      else if (state === "file" || state === "folder") link.href = href;
    }
  }, [root, paths]);
}

/** Opens a path's file in the plan's place, and comes back to where the reader was. */
export default function PlanCode({ review, reading: { view, show }, discussion, root }: Props) {
  const known = usePaths(review, view.version);
  useMarks(root, known);
  const left = useRef<{ top: number; link: HTMLElement; view: View; to?: string } | null>(null);
  const close = () => show(left.current?.view ?? { version: view.version, from: view.from });
  // Stepping back, where the plan is the last entry, keeps each file that was read out of the browser's Back.
  function goBack() {
    if (left.current?.to !== location.search) return close();
    // A double tap must not step back twice.
    left.current.to = undefined;
    history.back();
  }

  const onClick = useEffectEvent((event: MouseEvent) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>("a[data-path][href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (!view.file) left.current = { top: scrollY, link, view };
    const query = new URLSearchParams(link.search);
    const version = Number(query.get("version"));
    const next: View = { version, file: query.get("file"), line: query.get("line") };
    discussion.actions.close();
    show(version === view.version ? { ...next, from: view.from } : next);
    if (left.current) left.current.to = view.file ? undefined : location.search;
  });
  useEffect(() => {
    const listener = (event: MouseEvent) => onClick(event);
    document.addEventListener("click", listener);
    return () => document.removeEventListener("click", listener);
  }, []);

  // A thread's passage cannot be shown while a file covers the plan.
  const { active, documentPlaces } = discussion;
  const passage = active && !active.isOpened ? documentPlaces.get(active.id) : undefined;
  const onPassageChosen = useEffectEvent(() => passage && view.file && close());
  // biome-ignore lint/correctness/useExhaustiveDependencies: it runs each time that a thread is chosen.
  useEffect(() => void onPassageChosen(), [active]);

  const isOpen = !!view.file;
  const wasOpen = useRef(isOpen);
  const comeBack = useEffectEvent(() => {
    if (root && passage) return revealSpan(root, passage);
    scrollTo(0, left.current?.top ?? 0);
    left.current?.link.focus({ preventScroll: true });
  });
  useLayoutEffect(() => {
    if (wasOpen.current && !isOpen) comeBack();
    wasOpen.current = isOpen;
  }, [isOpen]);

  if (!view.file) return null;
  return (
    <FileView
      key={`${view.version} ${view.file}`}
      review={review}
      view={{ ...view, file: view.file }}
      paths={[...known.paths.values()]}
      discussion={discussion}
      onClose={goBack}
    />
  );
}
