import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { NewPasswordField } from "@/components/identity/account/new-password-field";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { Field, Input } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice } from "@/components/platform/ui/notice";

/** Accepts the link with the form's fields, then opens the inbox. */
export function AcceptForm({ secret, action, children }: { secret: string; action: string; children?: ReactNode }) {
  const accept = useMutation(trpc.link.accept.mutationOptions({ onSuccess: () => location.replace("/") }));
  return (
    <Form onSubmit={(values) => accept.mutate({ ...values, secret })}>
      {children}
      <ErrorNotice error={accept.error} />
      <Button type="submit" variant="primary" size="lg" busy={accept.isPending || accept.isSuccess}>
        {action}
      </Button>
    </Form>
  );
}

export function NewAccountFields() {
  return (
    <>
      <Field label="Your name">
        <Input name="name" autoComplete="name" required autoFocus />
      </Field>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required />
      </Field>
      <NewPasswordField label="Password" />
    </>
  );
}
