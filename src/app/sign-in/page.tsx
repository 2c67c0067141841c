"use client";

import { SignInForm } from "@/components/account/sign-in-form";
import { QueryProvider } from "@/components/data/provider";
import { StandalonePage } from "@/components/ui/standalone-page";
import { localPath } from "@/lib/local-path";

const goOn = () => location.replace(localPath(new URLSearchParams(location.search).get("next"), location.origin));

export default function SignInPage() {
  return (
    <QueryProvider>
      <StandalonePage
        title="Sign in"
        footer={
          <details>
            <summary className="list-none py-2 hover:text-ink">No account, or forgot your password?</summary>
            <p className="mt-1">
              A project's owner can send you an invitation link. A new server prints a link for its first account.
            </p>
            <p className="mt-2">
              For a new password, ask whoever runs this server for a link from{" "}
              <code className="code">countersign reset-password EMAIL</code>
            </p>
          </details>
        }
      >
        <SignInForm action="Sign in" onSignedIn={goOn} />
      </StandalonePage>
    </QueryProvider>
  );
}
