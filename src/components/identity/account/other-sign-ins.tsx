import { useMutation, useQuery } from "@tanstack/react-query";
import { Fingerprint, QrCode } from "lucide-react";
import type { ReactNode } from "react";
import { trpc } from "@/components/platform/data/trpc";
import { Button, ButtonLink } from "@/components/platform/ui/button";
import { NotLoaded } from "@/components/platform/ui/not-loaded";
import { ErrorNotice, Notice } from "@/components/platform/ui/notice";
import { nextAfterSignIn, withNextPage } from "./next-page";
import { obstacleToPasskeys, signInWithPasskey } from "./passkeys";
import { ProviderButton } from "./provider";

const useOptions = () => useQuery(trpc.signIn.options.queryOptions());

function Alternatives({ children }: { children: ReactNode }) {
  return (
    <div className="flex flex-col gap-2">
      <p className="mb-2 flex items-center gap-3 text-faint text-sm before:flex-1 before:border-t after:flex-1 after:border-t">
        or
      </p>
      {children}
    </div>
  );
}

/** The sign-in methods shown below the password form. */
export function OtherSignIns({ onSignedIn }: { onSignedIn: () => void }) {
  const options = useOptions();
  const passkey = useMutation({ mutationFn: signInWithPasskey, onSuccess: onSignedIn });
  if (!options.data) return options.error && <NotLoaded query={options} />;
  const { url, provider } = options.data;
  const next = nextAfterSignIn();
  if (url.startsWith("https:") && !isSecureContext) {
    return (
      <Notice tone="warning">
        This server keeps you signed in only over HTTPS. Open{" "}
        <a href={url + withNextPage("/sign-in")} className="link">
          {url}
        </a>
        .
      </Notice>
    );
  }
  return (
    <Alternatives>
      {provider && (
        <ProviderButton size="lg" url={url} input={{ purpose: "signIn", next }}>
          <span className="truncate">Continue with {provider}</span>
        </ProviderButton>
      )}
      {!obstacleToPasskeys(url) && (
        <Button size="lg" icon={Fingerprint} busy={passkey.isPending} onClick={() => passkey.mutate()}>
          Use a passkey
        </Button>
      )}
      <ErrorNotice error={passkey.error} />
      <ButtonLink size="lg" icon={QrCode} href={withNextPage("/sign-in/code")}>
        Use a code from another device
      </ButtonLink>
    </Alternatives>
  );
}

export function JoinWithProvider({ secret }: { secret: string }) {
  const options = useOptions();
  if (!options.data) return options.error && <NotLoaded query={options} />;
  const { url, provider } = options.data;
  return (
    provider && (
      <Alternatives>
        <ProviderButton size="lg" url={url} input={{ purpose: "join", secret }}>
          <span className="truncate">Join with {provider}</span>
        </ProviderButton>
      </Alternatives>
    )
  );
}
