"use client";

import { QueryProvider } from "@/components/app/data/provider";
import { goToNextPage } from "@/components/identity/account/next-page";
import { OtherSignIns } from "@/components/identity/account/other-sign-ins";
import { ProviderFailure } from "@/components/identity/account/provider";
import { SignInForm } from "@/components/identity/account/sign-in-form";
import { StandalonePage } from "@/components/platform/ui/standalone-page";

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
        <ProviderFailure />
        <SignInForm action="Sign in" onSignedIn={goToNextPage} />
        <OtherSignIns onSignedIn={goToNextPage} />
      </StandalonePage>
    </QueryProvider>
  );
}
