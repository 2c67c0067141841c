"use client";

import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import { QueryProvider } from "@/components/app/data/provider";
import { goToNextPage, withNextPage } from "@/components/identity/account/next-page";
import { isMissing } from "@/components/identity/project/not-here";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { CopyBlock } from "@/components/platform/ui/copy-button";
import { Field, Input } from "@/components/platform/ui/field";
import { Form } from "@/components/platform/ui/form";
import { Link } from "@/components/platform/ui/link";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { Skeleton } from "@/components/platform/ui/skeleton";
import { StandalonePage } from "@/components/platform/ui/standalone-page";
import { useFragment } from "@/components/platform/ui/use-fragment";

function AnotherWay() {
  return (
    <Link href={withNextPage("/sign-in")} className="link inline-block py-2">
      Sign in another way
    </Link>
  );
}

type ConfirmProps = { code: string; name: string; email: string; wasScanned: boolean };

function Confirm({ code, name, email, wasScanned }: ConfirmProps) {
  const signIn = useMutation(trpc.signIn.withCode.mutationOptions({ onSuccess: goToNextPage }));
  return (
    <StandalonePage
      title={`Sign in as ${name}?`}
      description={`This device will use ${email}. Continue only if that is you.`}
      footer={<AnotherWay />}
    >
      <ErrorNotice error={signIn.error} />
      <Button
        variant="primary"
        size="lg"
        busy={signIn.isPending || signIn.isSuccess}
        onClick={() => signIn.mutate({ code })}
      >
        Sign in
      </Button>
      {wasScanned && (
        <div className="flex flex-col gap-2 border-t pt-4 text-muted text-sm">
          <p>
            On an iPhone or iPad, the Home Screen app does not share this browser's sign-in. To sign the app in instead,
            open it and enter this code.
          </p>
          <CopyBlock text={code} label="the code" />
        </div>
      )}
    </StandalonePage>
  );
}

function CodeSignIn() {
  const scanned = useFragment();
  const { mutate: inspect, ...account } = useMutation(trpc.signIn.inspectCode.mutationOptions());
  useEffect(() => {
    if (scanned) inspect({ code: scanned });
  }, [scanned, inspect]);
  const code = account.variables?.code ?? "";
  const isWrong = isMissing(account.error);
  if (account.data) return <Confirm {...account.data} code={code} wasScanned={code === scanned} />;
  if (scanned === undefined || (scanned && (account.isIdle || (account.isPending && code === scanned)))) {
    return (
      <StandalonePage title="Sign in with a code">
        <Skeleton className="h-40" />
      </StandalonePage>
    );
  }
  return (
    <StandalonePage
      title="Sign in with a code"
      description="On a device that is signed in, open Account settings → Devices and choose Add a device."
      footer={<AnotherWay />}
    >
      <Form<"code"> onSubmit={(values) => inspect(values)}>
        <Field label="Code" error={isWrong ? account.error?.message : undefined}>
          <Input
            name="code"
            defaultValue={isWrong ? undefined : code}
            placeholder="XXXX-XXXX-XXXX"
            className="font-mono uppercase tracking-wider"
            autoComplete="one-time-code"
            autoCapitalize="characters"
            autoCorrect="off"
            spellCheck={false}
            maxLength={64}
            required
            autoFocus
          />
        </Field>
        {!isWrong && <ErrorNotice error={account.error} />}
        <Button type="submit" variant="primary" size="lg" busy={account.isPending}>
          Continue
        </Button>
      </Form>
    </StandalonePage>
  );
}

export default function CodePage() {
  return (
    <QueryProvider>
      <CodeSignIn />
    </QueryProvider>
  );
}
