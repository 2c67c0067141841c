import { useQuery } from "@tanstack/react-query";
import { Eye, Pencil } from "lucide-react";
import { useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import type { DraftView } from "@/components/issues/queries";
import { optionsOf } from "@/components/platform/data/queries";
import { Button } from "@/components/platform/ui/button";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { useShortcut } from "@/components/platform/ui/use-shortcut";
import { draftQueries } from "@/lib/app/page-queries";
import { currentVersion } from "@/lib/reviews/review";
import type { BodyProps } from "..";
import { Editor, startEdit, useEdit } from "./editor";
import { PrivacySummary } from "./privacy-summary";
import { Progress } from "./progress";
import { ReviewedText } from "./reviewed-text";
import { useFindings } from "./use-findings";

function Latest({ review, view, children }: Pick<BodyProps, "review" | "children"> & { view: DraftView }) {
  const { id, digest, draft, findings } = view;
  const { mayWrite } = usePeople();
  const [edit, setEdit] = useEdit(id);
  const [isPreview, setPreview] = useState(false);
  const findingActions = useFindings(view);
  const isOpen = review.state === "pending";
  const actions = mayWrite && isOpen ? findingActions : null;
  const begin = () => draft && setEdit(startEdit(digest, draft));
  useShortcut("e", begin, actions !== null && !edit);
  // Always show an unsaved edit, whatever the review's state, so that its text is not lost.
  if (edit) return <Editor view={view} edit={edit} />;
  if (!draft) return children;
  return (
    <>
      <Progress view={view} />
      {isOpen && <PrivacySummary view={view} projectId={review.projectId} actions={actions} />}
      <div className="flex items-center gap-1 border-b pb-2">
        <p className="wrap-anywhere min-w-0 flex-1 text-muted text-sm">
          {draft.repository ? (
            <>
              For <span className="font-medium text-ink">{draft.repository}</span>
            </>
          ) : (
            "It has no repository yet. Edit it to choose one."
          )}
        </p>
        <Button
          variant="ghost"
          icon={Eye}
          aria-pressed={isPreview}
          className="aria-pressed:bg-accent-soft aria-pressed:text-accent"
          onClick={() => setPreview(!isPreview)}
        >
          <span className="max-sm:sr-only">Preview</span>
        </Button>
        {actions && (
          <Button icon={Pencil} title="Edit (E)" onClick={begin}>
            Edit
          </Button>
        )}
      </div>
      {isPreview ? children : <ReviewedText draft={draft} findings={findings} actions={actions} />}
    </>
  );
}

/** Earlier versions and comparisons are plain documents. */
export default function IssueBody({ review, view: { version, from }, children }: BodyProps) {
  const query = useQuery(optionsOf(draftQueries(review.id).draft));
  if (from || version !== currentVersion(review).number) return children;
  if (!query.data) return <NotLoaded query={query} />;
  return (
    <Latest review={review} view={query.data}>
      {children}
    </Latest>
  );
}
