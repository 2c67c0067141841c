import { useJsonDraft } from "../data/use-draft";
import { Button } from "./button";
import { Field, Input } from "./field";
import { Form } from "./form";
import { SaveStatus } from "./save-status";

type NameFormProps = {
  /** The id of the renamed item, used as the draft's key. */
  id: string;
  label: string;
  name: string;
  mutation: { isPending: boolean; isSuccess: boolean; error: { message: string } | null };
  onSave: (name: string, options: { onSuccess: () => void }) => void;
};

/** A settings row that renames something. */
export function NameForm({ id, label, name, mutation, onSave }: NameFormProps) {
  const [draft, setDraft] = useJsonDraft<string>(`name:${id}`);
  return (
    <Form className="block" onSubmit={() => onSave(draft ?? name, { onSuccess: () => setDraft(null) })}>
      <Field label={label} error={mutation.error?.message}>
        <div className="flex items-center gap-2">
          <Input
            value={draft ?? name}
            onChange={({ target: { value } }) => setDraft(value === name ? null : value)}
            required
            autoComplete="off"
            className="max-w-sm"
          />
          <Button type="submit" variant={draft === null ? "secondary" : "primary"} busy={mutation.isPending}>
            Save
          </Button>
          {draft === null && <SaveStatus mutation={mutation} />}
        </div>
      </Field>
    </Form>
  );
}
