import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { api } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Dialog, DialogActions } from "@/components/platform/ui/dialog";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { describeSize, LIMITS } from "@/lib/platform/limits";

export function ImportTask({ onClose }: { onClose: () => void }) {
  const projectId = useCurrentProject().id;
  const router = useRouter();
  const upload = useMutation({
    async mutationFn(file: File) {
      if (file.size > LIMITS.stateFile)
        throw new Error(`The file is over the limit of ${describeSize(LIMITS.stateFile)}.`);
      return api.task.import.mutate({ projectId, text: await file.text() });
    },
    onSuccess: ({ id }) => router.push(`/tasks/${id}`),
  });
  return (
    <Dialog
      title="Import a task"
      description="Choose a Dev Flow state file, version 6, in JSON or YAML. It is checked before anything is stored."
      onClose={onClose}
    >
      <Form onSubmit={(_, form) => upload.mutate(new FormData(form).get("file") as File)}>
        <input
          required
          type="file"
          name="file"
          aria-label="State file"
          onChange={() => upload.reset()}
          className="w-full rounded-lg border border-line-strong border-dashed p-3 text-muted text-sm file:mr-3 file:h-8 file:cursor-pointer file:rounded-md file:border file:border-line-strong file:bg-raised file:px-3 file:font-medium file:text-ink"
        />
        <ErrorNotice error={upload.error} className="whitespace-pre-line" />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={upload.isPending || upload.isSuccess}>
            Import task
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
