import { useMutation } from "@tanstack/react-query";
import { useCurrentProject } from "@/components/identity/project/current-project";
import { type Outputs, queryClient, trpc } from "@/components/platform/data/trpc";
import { useJsonDraft } from "@/components/platform/data/use-draft";
import { Button } from "@/components/platform/ui/button";
import { Choices } from "@/components/platform/ui/choices";
import { Field, Input, Textarea } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { linesOf } from "@/lib/platform/text/lines-of";
import { type Control, textOf } from "./questions";

export type Step = Outputs["setup"]["get"]["steps"][number];

type AnswerFormProps = { step: Step; control: Control; onSaved: () => void };

export function AnswerForm({ step: { id, current }, control, onSaved }: AnswerFormProps) {
  const projectId = useCurrentProject().id;
  const [draft, setDraft] = useJsonDraft<string>(`setup:${projectId}:${id}`);
  const text = draft ?? textOf(current);
  const save = useMutation(
    trpc.setup.answer.mutationOptions({
      onSuccess(progress) {
        queryClient.setQueryData(trpc.setup.get.queryKey({ projectId }), progress);
        setDraft(null);
        onSaved();
      },
    }),
  );
  const value = typeof current === "boolean" ? text === "true" : Array.isArray(current) ? linesOf(text) : text;
  const Typed = "isList" in control ? Textarea : Input;
  return (
    <Form onSubmit={() => save.mutate({ projectId, question: id, value })}>
      {"options" in control ? (
        <Choices label={control.label} options={control.options} value={text} onChange={setDraft} />
      ) : (
        <Field label={control.label} hint={control.hint}>
          <Typed
            className="font-mono"
            placeholder={control.placeholder}
            spellCheck={false}
            autoCapitalize="none"
            value={text}
            onChange={({ target }: { target: { value: string } }) => setDraft(target.value)}
          />
        </Field>
      )}
      <ErrorNotice error={save.error} />
      <Button
        type="submit"
        variant="primary"
        className="self-end"
        busy={save.isPending}
        disabledReason={"options" in control && !text && "Choose one."}
      >
        Save and continue
      </Button>
    </Form>
  );
}
