import { Wrench } from "lucide-react";
import { useState } from "react";
import { useDraft } from "@/components/platform/data/use-draft";
import { Button } from "@/components/platform/ui/button";
import { Dialog, DialogActions } from "@/components/platform/ui/dialog";
import { Field, Textarea } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { useHandOver } from "./use-engineer";

type Props = { projectId: string; reviewId: string; worktreeId: string; obstacle: string | false };

export function ReviseWithEngineer({ projectId, reviewId, worktreeId, obstacle }: Props) {
  const [isOpen, setOpen] = useState(false);
  const [text, setText] = useDraft(`engineer-revision:${reviewId}`);
  const { asking } = useHandOver(projectId, worktreeId);
  const send = () =>
    asking.mutate(
      { projectId, text, about: { kind: "revision", reviewId } },
      { onSuccess: ({ sent }) => sent && setText("") },
    );
  return (
    <>
      <Button size="sm" icon={Wrench} disabledReason={obstacle} onClick={() => setOpen(true)}>
        Revise with the Engineer
      </Button>
      {isOpen && (
        <Dialog
          title="Revise with the Harness Engineer"
          description="It gets this diff and every open comment, and proposes the next version. You become one of its authors."
          onClose={() => setOpen(false)}
        >
          <Form onSubmit={send} className="flex flex-col">
            <Field label="Anything to add" hint="Optional, if the comments say it all.">
              <Textarea data-autofocus value={text} onChange={({ target }) => setText(target.value)} />
            </Field>
            <ErrorNotice error={asking.error} className="mt-3" />
            <DialogActions>
              <Button onClick={() => setOpen(false)}>Cancel</Button>
              <Button type="submit" variant="primary" busy={asking.isPending}>
                Send
              </Button>
            </DialogActions>
          </Form>
        </Dialog>
      )}
    </>
  );
}
