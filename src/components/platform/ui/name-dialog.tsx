import { Button } from "./button";
import { Dialog, DialogActions } from "./dialog";
import { Field, Input } from "./field";
import { Form } from "./form";

type NameDialogProps = {
  title: string;
  description: string;
  label: string;
  action: string;
  mutation: { isPending: boolean; error: { message: string } | null };
  onSubmit: (name: string) => void;
  onClose: () => void;
};

/** Creates something that needs only a name. */
export function NameDialog({ label, action, mutation, onSubmit, ...dialog }: NameDialogProps) {
  return (
    <Dialog {...dialog}>
      <Form<"name"> className="block" onSubmit={({ name }) => onSubmit(name)}>
        <Field label={label} error={mutation.error?.message}>
          <Input name="name" required autoComplete="off" data-autofocus />
        </Field>
        <DialogActions>
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={mutation.isPending}>
            {action}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
