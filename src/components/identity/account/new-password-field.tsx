import { Field, Input } from "@/components/platform/ui/field";
import { PASSWORD_LENGTH } from "@/lib/platform/limits";

export function NewPasswordField({ label }: { label: string }) {
  return (
    <Field label={label} hint={`At least ${PASSWORD_LENGTH.min} characters.`}>
      <Input name="password" type="password" autoComplete="new-password" required minLength={PASSWORD_LENGTH.min} />
    </Field>
  );
}
