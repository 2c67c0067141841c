import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { trpc } from "@/components/platform/data/trpc";
import { useJsonDraft } from "@/components/platform/data/use-draft";
import { Button } from "@/components/platform/ui/button";
import { Dialog, DialogActions } from "@/components/platform/ui/dialog";
import { Field } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { AssigneeSelect, RiskSelect, type Wording, WordingFields } from "@/components/tasks/fields";
import type { Risk } from "@/lib/platform/validation/risk";

type Draft = Wording & { risk: Risk; assigneeId: string | null };

const BLANK: Draft = { title: "", description: "", risk: "low", assigneeId: null };

export function NewTask({ onClose }: { onClose: () => void }) {
  const projectId = useCurrentProject().id;
  const router = useRouter();
  const [draft, setDraft] = useJsonDraft<Draft>(`new-task:${projectId}`);
  const typed = draft ?? BLANK;
  const create = useMutation(
    trpc.task.create.mutationOptions({
      onSuccess({ id }) {
        setDraft(null);
        onClose();
        // If the To do column is hidden or filtered, open the task, so that the user sees it was created.
        if (!document.querySelector("[data-column=todo]")?.getClientRects().length || location.search)
          router.push(`/tasks/${id}`);
      },
    }),
  );
  return (
    <Dialog title="New task" onClose={onClose} wide>
      <Form onSubmit={() => create.isPending || create.mutate({ projectId, ...typed })}>
        <WordingFields value={typed} onChange={(field, text) => setDraft({ ...typed, [field]: text })} />
        <div className="grid grid-cols-2 gap-3">
          <Field label="Assignee">
            <AssigneeSelect value={typed.assigneeId} onChange={(assigneeId) => setDraft({ ...typed, assigneeId })} />
          </Field>
          <Field label="Risk">
            <RiskSelect value={typed.risk} onChange={(risk) => setDraft({ ...typed, risk })} />
          </Field>
        </div>
        <ErrorNotice error={create.error} />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={create.isPending}>
            Create task
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
