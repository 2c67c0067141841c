"use client";

import { memo, useCallback } from "react";
import { drawDiagrams } from "./diagrams";
import { followHeadingLinks } from "./heading-links";
import "./document.css";
import "./diff.css";

type DocumentProps = {
  /** From `renderMarkdown` or `renderDiff`, never from anywhere else. */
  html: string;
  /** Receives the document's root element. The element is replaced whenever `html` changes. */
  onMount?: (root: HTMLElement | null) => void;
};

/** A rendered plan, or the diff of two. */
export const Document = memo(function Document({ html, onMount }: DocumentProps) {
  const mount = useCallback(
    (frame: HTMLDivElement) => {
      const root = Object.assign(document.createElement("div"), { className: "md", innerHTML: html });
      frame.append(root);
      onMount?.(root);
      const stopDrawing = drawDiagrams(root);
      const stopFollowing = followHeadingLinks();
      return () => {
        stopFollowing();
        stopDrawing();
        onMount?.(null);
        root.remove();
      };
    },
    [html, onMount],
  );
  return <div ref={mount} />;
});
