import { useMutation } from "@tanstack/react-query";
import { Building2 } from "lucide-react";
import { type Inputs, trpc } from "@/components/platform/data/trpc";
import { Button, type ButtonProps } from "@/components/platform/ui/button";
import { ErrorNotice, Notice } from "@/components/platform/ui/notice";
import { useHydrated } from "@/components/platform/ui/use-route-id";
import { OIDC_FAILURES } from "@/lib/identity/oidc-failures";

type ProviderButtonProps = ButtonProps & {
  /** The server's own address, which is where the provider sends people back to. */
  url: string;
  input: Inputs["signIn"]["withProvider"];
};

/** Leaves for the identity provider. */
export function ProviderButton({ url, input, ...props }: ProviderButtonProps) {
  const begin = useMutation(trpc.signIn.withProvider.mutationOptions({ onSuccess: (to) => location.assign(to.url) }));
  return (
    <>
      <Button
        icon={Building2}
        busy={begin.isPending}
        disabledReason={location.origin !== url && `This works only at ${url}.`}
        onClick={() => begin.mutate(input)}
        {...props}
      />
      <ErrorNotice error={begin.error} />
    </>
  );
}

/** Shows the single sign-on error named in the URL, if any. */
export function ProviderFailure() {
  const name = useHydrated() && new URLSearchParams(location.search).get("failure");
  const [, message] = Object.entries(OIDC_FAILURES).find(([known]) => known === name) ?? [];
  return message && <Notice tone="danger">{message}</Notice>;
}
