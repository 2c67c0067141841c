import { useMutation } from "@tanstack/react-query";
import { ProviderButton } from "@/components/identity/account/provider";
import { trpc } from "@/components/platform/data/trpc";
import { Button } from "@/components/platform/ui/button";
import { ErrorNotice } from "@/components/platform/ui/notice";
import { Row, Section } from "@/components/platform/ui/settings";
import type { MethodsProps } from "./passkeys-section";

export function ProviderSection({ url, provider, isLinked, onChange }: MethodsProps) {
  const unlink = useMutation(trpc.signIn.unlinkProvider.mutationOptions({ onSuccess: () => onChange() }));
  return (
    <Section title="Single sign-on">
      <Row
        label={isLinked ? "Linked" : "Not linked"}
        description={isLinked ? `You can sign in with ${provider}.` : `Link your identity to sign in with ${provider}.`}
      >
        {isLinked ? (
          <Button size="sm" busy={unlink.isPending} onClick={() => unlink.mutate()}>
            Unlink
          </Button>
        ) : (
          <ProviderButton size="sm" url={url} input={{ purpose: "link" }}>
            Link
          </ProviderButton>
        )}
      </Row>
      {unlink.error && (
        <div>
          <ErrorNotice error={unlink.error} />
        </div>
      )}
    </Section>
  );
}
