"use client";

import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import { QueryProvider } from "@/components/app/data/provider";
import { isMissing } from "@/components/identity/project/not-here";
import { trpc } from "@/components/platform/data/trpc";
import { ButtonLink } from "@/components/platform/ui/button";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { StandalonePage } from "@/components/platform/ui/standalone-page";
import { useFragment } from "@/components/platform/ui/use-fragment";
import { FirstOwner, Invitation, PasswordReset } from "./links";

function DeadLink({ reason }: { reason: string }) {
  return (
    <StandalonePage title="This link does not work" description={reason}>
      <ButtonLink href="/sign-in" size="lg">
        Sign in
      </ButtonLink>
    </StandalonePage>
  );
}

function Join() {
  const secret = useFragment();
  const { mutate: inspect, ...link } = useMutation(trpc.link.inspect.mutationOptions());
  useEffect(() => {
    if (secret) inspect({ secret });
  }, [secret, inspect]);
  if (secret === "")
    return <DeadLink reason="The link is incomplete. Copy the whole link, with everything after the #." />;
  if (link.error && isMissing(link.error)) return <DeadLink reason={link.error.message} />;
  if (!secret || !link.data) {
    return (
      <StandalonePage title={link.error ? "Your link could not be checked" : "Checking your link"}>
        <NotLoaded query={{ error: link.error, refetch: () => secret && inspect({ secret }) }} height="h-40" />
      </StandalonePage>
    );
  }
  const Page = { setup: FirstOwner, invitation: Invitation, reset: PasswordReset }[link.data.kind];
  return <Page key={secret} secret={secret} link={link.data} />;
}

export default function JoinPage() {
  return (
    <QueryProvider>
      <Join />
    </QueryProvider>
  );
}
