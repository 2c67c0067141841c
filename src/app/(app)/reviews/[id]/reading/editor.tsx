import { useMutation, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import { ErrorNotice, Notice } from "@/components/platform/ui/notice";
import { TextEditor } from "@/components/platform/ui/text-editor";
import { useShortcut } from "@/components/platform/ui/use-shortcut";
import type { ReviewDetail } from "@/components/reviews/queries";
import { withBreaksOf } from "@/lib/platform/markdown/source";
import { currentVersion } from "@/lib/reviews/review";
import { useWriteOptions } from "../review-data";
import { isLost, useLostResponse } from "../use-lost-response";
import { useEditCost } from "./edit-cost";
import { TextSkeleton } from "./text-skeleton";
import { useEditDraft } from "./use-edit-draft";
import type { Reading } from "./use-reading";

type EditorProps = { review: ReviewDetail; reading: Reading };

export default function Editor({ review, reading: { show } }: EditorProps) {
  const { id } = review;
  const latest = currentVersion(review).number;
  const [draft, setDraft] = useEditDraft(id);
  const base = draft?.base ?? latest;
  // Saving sends the latest version that the user knows of, so the server refuses to overwrite a newer one.
  const [overridden, override] = useState(0);
  const known = Math.max(base, overridden);
  const source = useQuery(trpc.review.content.queryOptions({ id, number: base }));
  function showSaved() {
    setDraft(null);
    show({ version: known + 1, from: known }, "replaceState");
    window.scrollTo(0, 0);
  }
  const edit = useMutation(trpc.review.edit.mutationOptions({ ...useWriteOptions(id), onSuccess: showSaved }));

  const original = source.data?.markdown;
  const { data: next } = useQuery(
    trpc.review.content.queryOptions({ id, number: known + 1 }, { enabled: isLost(edit.error) && known < latest }),
  );
  const isStored = () => next !== undefined && next.markdown === withBreaksOf(original ?? "", draft?.text ?? "");
  const error = useLostResponse(edit, isStored, showSaved);
  const originalLines = useMemo(() => original?.replace(/\r\n?/g, "\n") ?? "", [original]);
  const isBehind = known < latest && !edit.isPending;
  const obstacle =
    (review.state !== "pending" && "This review is no longer pending. Copy your text if you still need it.") ||
    (isBehind && `Version ${latest} has arrived since you began.`) ||
    (!draft && "Nothing has changed yet.");
  function save() {
    if (obstacle || edit.isPending || !draft || original === undefined) return;
    edit.mutate({ id, digest: review.versions[known - 1]?.digest ?? "", markdown: withBreaksOf(original, draft.text) });
  }
  useShortcut("mod+s", save);
  const { sentences, strands, cheaperNames } = useEditCost(review);
  const [isDiscarding, setIsDiscarding] = useState(false);
  function leave() {
    setDraft(null);
    show({ version: latest });
  }

  if (original === undefined && !draft) return source.error ? <ErrorNotice error={source.error} /> : <TextSkeleton />;
  return (
    <>
      {isBehind && (
        <Notice
          tone="warning"
          title={`Version ${latest} arrived while you were editing version ${base}`}
          action={
            <div className="flex flex-wrap gap-2">
              <Button onClick={() => show({ version: latest, from: base })}>See what changed</Button>
              <Button onClick={() => override(latest)}>Use my text instead</Button>
            </div>
          }
        >
          Your text is kept, but does not include its changes.
        </Notice>
      )}
      {review.state === "pending" && sentences.length > 0 && (
        <Notice tone={strands ? "warning" : "neutral"} title="If you save">
          {sentences.join(" ")}{" "}
          {cheaperNames && `To keep your say, suggest the change for ${cheaperNames} to apply, or use Request changes.`}
        </Notice>
      )}
      <ErrorNotice error={error} />
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="flex-1 basis-64 text-muted text-sm">
          Saving makes a new version, with you among its authors. Once it is approved, the agent gets exactly this text.
        </p>
        <div className="flex gap-2">
          <Button onClick={() => (draft ? setIsDiscarding(true) : leave())}>{draft ? "Discard" : "Cancel"}</Button>
          <Button variant="primary" busy={edit.isPending} disabledReason={obstacle} onClick={save}>
            Save as version {known + 1}
          </Button>
        </div>
      </div>
      {isDiscarding && (
        <ConfirmDialog
          title="Discard your edit?"
          action="Discard the edit"
          onConfirm={leave}
          onClose={() => setIsDiscarding(false)}
        >
          Your changes have not been saved as a version, and cannot be brought back.
        </ConfirmDialog>
      )}
      <div className="overflow-hidden rounded-lg border border-line-strong [--editor-height:calc(100dvh-14rem)] focus-within:border-accent max-sm:[&_.cm-gutters]:hidden!">
        <TextEditor
          label="Markdown source"
          text={draft?.text ?? originalLines}
          isReadOnly={edit.isPending}
          onChange={(text) => setDraft({ base, text })}
        />
      </div>
    </>
  );
}
