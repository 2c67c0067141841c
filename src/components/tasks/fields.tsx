import type { ComponentProps, ReactNode } from "react";
import { usePeople } from "@/components/identity/project/people";
import { ActionSelect } from "@/components/platform/ui/action-select";
import { Field, Input, Select, Textarea } from "@/components/platform/ui/field";
import { RISK_LABELS } from "@/components/reviews/risk-badge";
import { mayReview } from "@/lib/identity/projects/roles";
import type { Risk } from "@/lib/platform/validation/risk";

type Control<Value> = Pick<ComponentProps<"select">, "aria-label" | "className"> & {
  value: Value;
  onChange: (value: Value) => void;
  /** Saves on change instead of with a form. */
  actsAtOnce?: boolean;
};

function Choice({ actsAtOnce, onChange, ...props }: Control<string> & { children: ReactNode }) {
  if (actsAtOnce) return <ActionSelect {...props} onChange={onChange} />;
  return <Select {...props} onChange={({ target }) => onChange(target.value)} />;
}

export function RiskSelect({ onChange, ...props }: Control<Risk>) {
  return (
    <Choice {...props} onChange={(risk) => onChange(risk as Risk)}>
      {Object.entries(RISK_LABELS).map(([risk, label]) => (
        <option key={risk} value={risk}>
          {label}
        </option>
      ))}
    </Choice>
  );
}

export function AssigneeSelect({ value, onChange, ...props }: Control<string | null>) {
  const { members, nameOf } = usePeople();
  const assignable = members.filter(({ role }) => mayReview(role)).map(({ id }) => id);
  return (
    <Choice {...props} value={value ?? ""} onChange={(id) => onChange(id || null)}>
      <option value="">Nobody</option>
      {[...new Set(value ? [...assignable, value] : assignable)].map((id) => (
        <option key={id} value={id}>
          {nameOf(id)}
        </option>
      ))}
    </Choice>
  );
}

export type Wording = { title: string; description: string };

type WordingFieldsProps = { value: Wording; onChange: (field: keyof Wording, text: string) => void };

export function WordingFields({ value, onChange }: WordingFieldsProps) {
  return (
    <>
      <Field label="Title">
        <Input
          required
          autoFocus
          data-autofocus
          maxLength={200}
          value={value.title}
          onChange={({ target }) => onChange("title", target.value)}
        />
      </Field>
      <Field label="Description" hint="Markdown. An agent reads it with the task.">
        <Textarea
          className="min-h-28!"
          value={value.description}
          onChange={({ target }) => onChange("description", target.value)}
        />
      </Field>
    </>
  );
}
