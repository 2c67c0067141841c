import { Button } from "./button";
import { Field, Input } from "./field";
import { Form } from "./form";
import { SaveStatus } from "./save-status";

type NameFormProps = {
  label: string;
  name: string;
  mutation: { isPending: boolean; isSuccess: boolean; error: { message: string } | null };
  onSave: (name: string) => void;
};

/** A settings row that renames something. */
export function NameForm({ label, name, mutation, onSave }: NameFormProps) {
  return (
    <Form<"name"> className="block" onSubmit={(values) => onSave(values.name)}>
      <Field label={label} error={mutation.error?.message}>
        <div className="flex items-center gap-2">
          <Input name="name" defaultValue={name} required autoComplete="off" className="max-w-sm" />
          <Button type="submit" busy={mutation.isPending}>
            Save
          </Button>
          <SaveStatus mutation={mutation} />
        </div>
      </Field>
    </Form>
  );
}
