import type { ReactNode } from "react";
import { Button } from "@/components/platform/ui/button";
import { Field, Input, Textarea } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { FIELD_NAMES, type Fields, labelOf, MAX_TITLE_LENGTH } from "@/lib/issues/draft";

export type Values = Fields & { repository: string };
export type ValueName = keyof Values;

const HINTS: Partial<Record<ValueName, string>> = {
  repository: "As owner/name, or its address.",
  problem: "Markdown works in every field. Empty fields are left out.",
  context: "Summarise. Do not paste private code, files or whole logs.",
};

type DraftFormProps = {
  values: Values;
  /** The text of the button that saves. */
  action: string;
  mutation: { isPending: boolean; error: { message: string } | null };
  /** Anything to show under a field. */
  below?: (name: ValueName) => ReactNode;
  onChange: (values: Values) => void;
  onSave: () => void;
  onCancel: () => void;
};

export function DraftForm({ values, action, mutation, below, onChange, onSave, onCancel }: DraftFormProps) {
  function control(name: ValueName) {
    const props = {
      value: values[name],
      onChange: ({ target }: { target: { value: string } }) => onChange({ ...values, [name]: target.value }),
    };
    if (name === "title") return <Input {...props} required maxLength={MAX_TITLE_LENGTH} autoComplete="off" />;
    if (name === "repository" || name === "version")
      return <Input {...props} autoCapitalize="none" autoComplete="off" spellCheck={false} />;
    return <Textarea {...props} />;
  }
  return (
    <Form onSubmit={() => mutation.isPending || onSave()}>
      {(["repository", ...FIELD_NAMES] as const).map((name) => (
        <div key={name} className="flex flex-col gap-2">
          <Field label={name === "repository" ? "Repository" : labelOf(name, values.repository)} hint={HINTS[name]}>
            {control(name)}
          </Field>
          {below?.(name)}
        </div>
      ))}
      <ErrorNotice error={mutation.error} />
      <div className="flex flex-wrap items-center justify-end gap-2">
        <p className="min-w-48 flex-1 text-faint text-sm">
          Credentials are removed as it is saved. Nothing is sent to GitHub.
        </p>
        <Button onClick={onCancel}>Cancel</Button>
        <Button type="submit" variant="primary" busy={mutation.isPending}>
          {action}
        </Button>
      </div>
    </Form>
  );
}
