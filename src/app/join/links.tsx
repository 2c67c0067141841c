import { type ReactNode, useState } from "react";
import { signOut } from "@/components/identity/account/auth";
import { NewPasswordField } from "@/components/identity/account/new-password-field";
import { JoinWithProvider } from "@/components/identity/account/other-sign-ins";
import { SignInForm } from "@/components/identity/account/sign-in-form";
import { JoinCommands } from "@/components/identity/project/commands";
import { ROLE_OPTIONS } from "@/components/identity/project/roles";
import { Field, Input } from "@/components/platform/ui/field";
import { StandalonePage } from "@/components/platform/ui/standalone-page";
import { mayReview } from "@/lib/identity/projects/roles";
import { withArticle } from "@/lib/platform/text/english";
import type { Outputs } from "@/server/app/api/router-type";
import { AcceptForm, NewAccountFields } from "./accept-form";

type LinkProps = { secret: string; link: Outputs["link"]["inspect"] };

export function FirstOwner({ secret }: LinkProps) {
  return (
    <StandalonePage
      title="Set up Countersign"
      description="Create the first account. You can invite your team afterwards."
    >
      <AcceptForm secret={secret} action="Create account">
        <NewAccountFields />
        <Field label="Project name" hint="Your team or product. It can hold many repositories.">
          <Input name="projectName" autoComplete="off" required />
        </Field>
      </AcceptForm>
    </StandalonePage>
  );
}

export function PasswordReset({ secret, link }: LinkProps) {
  return (
    <StandalonePage
      title="Choose a new password"
      description="It becomes the only way into your account. Devices are signed out, and your passkeys, single sign-on, agent tokens and invitations are removed."
    >
      <AcceptForm secret={secret} action="Set password">
        <Field label="Email">
          <Input readOnly autoComplete="username" value={link.email ?? ""} />
        </Field>
        <NewPasswordField label="New password" />
      </AcceptForm>
    </StandalonePage>
  );
}

/** A teammate who joins a busy project never sees the connect guide, so its commands are here too. */
function Footer({ link: { role }, children }: Pick<LinkProps, "link"> & { children: ReactNode }) {
  return (
    <>
      {children}
      {role && mayReview(role) && (
        <section className="-mx-6 mt-4 border-t pt-5 text-left">
          <h2 className="mb-1 font-semibold text-ink">After joining, connect your own agent</h2>
          <JoinCommands server={location.origin} />
        </section>
      )}
    </>
  );
}

export function Invitation({ secret, link }: LinkProps) {
  const [hasAccount, setHasAccount] = useState(false);
  const page = {
    title: `Join ${link.projectName}`,
    description:
      link.role &&
      `You are invited as ${withArticle(link.role)}, who ${ROLE_OPTIONS[link.role].description.toLowerCase()}`,
  };
  if (link.signedInAs) {
    const signOutButton = (
      <button type="button" className="link py-2" onClick={() => signOut().then(() => location.reload())}>
        Use another account
      </button>
    );
    return (
      <StandalonePage {...page} footer={<Footer link={link}>{signOutButton}</Footer>}>
        <p className="wrap-anywhere">
          You are signed in as <strong className="font-semibold">{link.signedInAs}</strong>.
        </p>
        <AcceptForm secret={secret} action="Join project" />
      </StandalonePage>
    );
  }
  const toggle = (
    <button type="button" className="link py-2" onClick={() => setHasAccount(!hasAccount)}>
      {hasAccount ? "I need a new account" : "I already have an account"}
    </button>
  );
  return (
    <StandalonePage {...page} footer={<Footer link={link}>{toggle}</Footer>}>
      {hasAccount ? (
        <SignInForm action="Sign in" onSignedIn={() => location.reload()} />
      ) : (
        <AcceptForm secret={secret} action="Create account and join">
          <NewAccountFields />
        </AcceptForm>
      )}
      <JoinWithProvider secret={secret} />
    </StandalonePage>
  );
}
