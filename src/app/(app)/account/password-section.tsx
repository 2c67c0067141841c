import { useMutation } from "@tanstack/react-query";
import { recheckPush } from "@/components/activity/push/this-device";
import { postAuth } from "@/components/identity/account/auth";
import { NewPasswordField } from "@/components/identity/account/new-password-field";
import { useMe } from "@/components/platform/data/hooks";
import { Button } from "@/components/platform/ui/button";
import { Field, Input } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice, Notice } from "@/components/platform/ui/notice";
import { Section } from "@/components/platform/ui/settings";

type Passwords = Record<"current" | "password", string>;

export function PasswordSection() {
  const { user } = useMe();
  const change = useMutation({
    mutationFn: ({ current, password }: Passwords) =>
      postAuth("change-password", { currentPassword: current, newPassword: password, revokeOtherSessions: true }),
    // Changing the password replaces this browser's session, which deletes its push subscription.
    onSuccess: () => void recheckPush(),
  });
  return (
    <Section title="Password" description="Changing it signs your other devices out. Your agents stay connected.">
      <Form<keyof Passwords> onSubmit={(values, form) => change.mutate(values, { onSuccess: () => form.reset() })}>
        {/* Tells a password manager which account this is. */}
        <input hidden readOnly autoComplete="username" value={user.email} />
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="Current password">
            <Input name="current" type="password" autoComplete="current-password" required />
          </Field>
          <NewPasswordField label="New password" />
        </div>
        <ErrorNotice error={change.error} />
        {change.isSuccess && <Notice tone="success">Your password has been changed.</Notice>}
        <Button type="submit" className="self-start" busy={change.isPending}>
          Change password
        </Button>
      </Form>
    </Section>
  );
}
