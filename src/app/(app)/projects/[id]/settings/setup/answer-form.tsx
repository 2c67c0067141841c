import { useMutation } from "@tanstack/react-query";
import { type Outputs, queryClient, trpc } from "@/components/data/trpc";
import { useJsonDraft } from "@/components/data/use-draft";
import { useCurrentProject } from "@/components/project/current-project";
import { Button } from "@/components/ui/button";
import { Choices } from "@/components/ui/choices";
import { Field, Input, Textarea } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { ErrorNotice } from "@/components/ui/notice";
import { linesOf } from "@/lib/lines-of";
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
