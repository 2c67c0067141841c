import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { usePeople } from "@/components/identity/project/people";
import { trpc } from "@/components/platform/data/trpc";
import { projectPath } from "@/components/platform/navigation";
import { Button } from "@/components/platform/ui/button";
import { Dialog, DialogActions } from "@/components/platform/ui/dialog";
import { Link } from "@/components/platform/ui/link";
import { ErrorNotice } from "@/components/platform/ui/notice";
import type { ReviewDetail } from "@/components/reviews/queries";
import { ERASED } from "@/lib/platform/events/erasure";
import { clip } from "@/lib/platform/text/clip";
import { currentVersion, type ReviewState } from "@/lib/reviews/review";

/** What erasing the latest version does, by review state. */
const CONSEQUENCES: Partial<Record<ReviewState, string>> = {
  pending: "This withdraws the review, and tells its agent so.",
  approved: "If the approved work is not finished, this withdraws its approval.",
};

const RESULT_CONSEQUENCES: typeof CONSEQUENCES = {
  ...CONSEQUENCES,
  approved:
    "Its acceptance is lost. Changes that needed it count as not accepted again, so its task may no longer be done.",
};

type ChecklistProps<Key> = {
  label: string;
  items: { key: Key; name: string; detail: string }[];
  chosen: Key[];
  onChange: (chosen: Key[]) => void;
};

function Checklist<Key extends string | number>({ label, items, chosen, onChange }: ChecklistProps<Key>) {
  if (items.length === 0) return null;
  return (
    <fieldset className="mb-3 min-w-0">
      <legend className="mb-1.5 font-medium text-sm">{label}</legend>
      <div className="max-h-52 divide-y overflow-y-auto rounded-lg border border-line-strong">
        {items.map(({ key, name, detail }) => (
          <label
            key={key}
            className="flex touch:min-h-11 cursor-pointer items-center gap-3 px-3 py-2 has-checked:bg-danger-soft"
          >
            <input
              type="checkbox"
              className="size-4 shrink-0"
              checked={chosen.includes(key)}
              onChange={({ target }) =>
                onChange(target.checked ? [...chosen, key] : chosen.filter((other) => other !== key))
              }
            />
            <span className="truncate">
              <span className="font-medium">{name}</span> <span className="text-muted">{detail}</span>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export default function EraseDialog({ review, onClose }: { review: ReviewDetail; onClose: () => void }) {
  const { nameOf } = usePeople();
  const [versions, setVersions] = useState<number[]>([]);
  const [commentIds, setCommentIds] = useState<string[]>([]);
  const erase = useMutation(trpc.review.erase.mutationOptions({ onSuccess: onClose }));
  const versionItems = review.versions
    .filter(({ erased }) => !erased)
    .map(({ number, editorId }) => ({
      key: number,
      name: `Version ${number}`,
      detail: editorId ? `edited by ${nameOf(editorId)}` : "",
    }));
  const commentItems = review.comments.flatMap(({ id, authorId, body, suggestion }) => {
    const detail = [body, suggestion].find((text) => text && text !== ERASED);
    return detail ? [{ key: id, name: nameOf(authorId), detail: clip(detail, 200) }] : [];
  });
  const erasesLatest = versions.includes(currentVersion(review).number);
  const isResult = review.kind === "result";
  return (
    <Dialog
      title="Erase text"
      description="For a leaked secret or personal data. What you tick is erased permanently. The record of who decided stays."
      onClose={onClose}
    >
      <Checklist label="Versions" items={versionItems} chosen={versions} onChange={setVersions} />
      <Checklist label="Comments" items={commentItems} chosen={commentIds} onChange={setCommentIds} />
      {versionItems.length + commentItems.length === 0 && <p>Everything here has been erased.</p>}
      <p role="status" className="text-sm text-warning">
        {erasesLatest && (isResult ? RESULT_CONSEQUENCES : CONSEQUENCES)[review.state]}
      </p>
      {isResult && review.taskId && (
        <p className="mt-2 text-muted text-sm">
          The task’s page keeps its own copy of the diff. To erase a text everywhere, use{" "}
          <Link href={projectPath(review.projectId, "/settings/data")} className="link">
            Settings → Data
          </Link>
          .
        </p>
      )}
      <ErrorNotice error={erase.error} />
      <DialogActions>
        <Button onClick={onClose} data-autofocus>
          Cancel
        </Button>
        <Button
          variant="danger"
          busy={erase.isPending}
          disabledReason={versions.length + commentIds.length === 0 && "Choose what to erase."}
          onClick={() => erase.mutate({ id: review.id, versions, commentIds })}
        >
          Erase permanently
        </Button>
      </DialogActions>
    </Dialog>
  );
}
