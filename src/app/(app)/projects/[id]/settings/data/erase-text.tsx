import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { ConfirmDialog } from "@/components/platform/ui/confirm-dialog";
import { Textarea } from "@/components/platform/ui/field";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { Row } from "@/components/platform/ui/settings";
import { ERASED } from "@/lib/platform/events/erasure";
import { countOf } from "@/lib/platform/text/count";

export function EraseText() {
  const { id: projectId } = useCurrentProject();
  // Not stored as a draft: a secret must not survive a reload.
  const [text, setText] = useState("");
  const find = useMutation(trpc.erasure.findText.mutationOptions());
  const erase = useMutation(trpc.erasure.eraseText.mutationOptions({ onSuccess: () => change("") }));
  function change(next: string) {
    setText(next);
    find.reset();
  }
  const { texts, versions = 0 } = find.data ?? {};
  return (
    <div>
      <Row
        label="A leaked secret"
        description="It is erased from reviews, comments, tasks, imported state, scans, the Engineer's chat and unsaved drafts."
      />
      <div className="mt-2 flex items-start gap-2">
        <Textarea
          aria-label="Secret to erase"
          placeholder="One secret on each line"
          className="code min-w-0 flex-1"
          rows={2}
          autoComplete="off"
          spellCheck={false}
          value={text}
          onChange={({ target }) => {
            change(target.value);
            erase.reset();
          }}
        />
        <Button
          busy={find.isPending}
          disabledReason={!text.trim() && "Paste the secret first."}
          onClick={() => find.mutate({ projectId, text })}
        >
          Find…
        </Button>
      </div>
      <ErrorNotice error={find.error} className="mt-2" />
      <p role="status" className="text-muted text-sm not-empty:mt-2">
        {texts === 0 &&
          "That text was not found in this project. In other members' private text, only whole words are matched."}
        {erase.isSuccess && "Erased. Now change the secret where it was issued."}
      </p>
      {Boolean(texts) && (
        <ConfirmDialog
          title={`Erase it from ${countOf(texts ?? 0, "stored text")}?`}
          action="Erase permanently"
          mutation={erase}
          onConfirm={() => erase.mutate({ projectId, text })}
          onClose={find.reset}
        >
          {versions > 0 &&
            `This erases ${countOf(versions, "whole version")} of reviews. If that includes a review's latest version, the review is withdrawn when it is pending, or approved with unfinished work. `}
          {(texts ?? 0) > versions && `In ${versions > 0 ? "other texts" : "each"} it becomes “${ERASED}”. `}This cannot
          be undone.
        </ConfirmDialog>
      )}
    </div>
  );
}
