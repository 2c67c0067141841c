import { useMutation } from "@tanstack/react-query";
import { Button } from "@/components/platform/ui/button";
import { Field, Input } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { SlowStart } from "@/components/platform/ui/slow-start";
import { useHydrated } from "@/components/platform/ui/use-route-id";
import { postAuth } from "./auth";

type Credentials = Record<"email" | "password", string>;

export function SignInForm({ action, onSignedIn }: { action: string; onSignedIn: () => unknown }) {
  const signIn = useMutation({
    async mutationFn(credentials: Credentials) {
      await postAuth("sign-in/email", credentials);
      await onSignedIn();
    },
  });
  const isReady = useHydrated();
  return (
    <Form<keyof Credentials> onSubmit={(credentials) => signIn.mutate(credentials)}>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required autoFocus />
      </Field>
      <Field label="Password">
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
      <ErrorNotice error={signIn.error} />
      {/* Disabled until hydration. Before that, the browser would post the form itself and lose the input. */}
      <fieldset disabled={!isReady} className="contents disabled:*:cursor-progress disabled:*:opacity-50">
        <Button type="submit" variant="primary" size="lg" busy={signIn.isPending || signIn.isSuccess}>
          {action}
        </Button>
      </fieldset>
      {!isReady && <SlowStart />}
    </Form>
  );
}
