import { useId, useState } from "react";
import { Button } from "@/components/platform/ui/button";
import { Dialog, DialogActions } from "@/components/platform/ui/dialog";
import { Field, Input } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { refusalAt } from "@/lib/harness/change-sets/paths";

type PathDialogProps = {
  title: string;
  action: string;
  initial?: string;
  suggestions?: string[];
  /** Paths that cannot be chosen, since a file is there. */
  taken?: string[];
  onSubmit: (path: string) => void;
  onClose: () => void;
};

export function PathDialog({
  title,
  action,
  initial,
  suggestions = [],
  taken = [],
  onSubmit,
  onClose,
}: PathDialogProps) {
  const list = useId();
  const [error, setError] = useState<string>();
  function submit(path: string) {
    const refusal = refusalAt(path);
    if (refusal) return setError(refusal.message);
    if (path !== initial && taken.includes(path)) return setError("There is a file at this path already.");
    onClose();
    onSubmit(path);
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <Form<"path"> className="block" onSubmit={({ path }) => submit(path.trim())}>
        <Field label="Path" error={error} hint="Such as .claude/agents/tester.md or .claude/skills/deploy/SKILL.md">
          <Input
            name="path"
            list={list}
            defaultValue={initial}
            required
            autoComplete="off"
            autoCapitalize="off"
            className="font-mono"
            data-autofocus
          />
        </Field>
        <datalist id={list}>
          {suggestions.map((path) => (
            <option key={path} value={path} />
          ))}
        </datalist>
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            {action}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
