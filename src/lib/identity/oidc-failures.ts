/** A failed sign-in comes back as one of these names in the address, so that no link can put its own words on the page. */
export const OIDC_FAILURES = {
  expired: "The sign-in took too long, or was begun in another browser. Try again.",
  refused: "The identity provider did not sign you in.",
  failed: "The identity provider's answer could not be accepted. The server's log has the cause.",
  unknown:
    "No account is linked to that identity. Sign in another way and link it under Account → Devices, or ask for an invitation link.",
  taken: "That identity is linked to another account.",
  email_taken: "Your email address has an account already. Sign in to it, then open the invitation again.",
  no_email: "The identity provider gave no email address. Open the invitation again and choose a password.",
  invitation_gone: "The invitation has been used, has expired or was revoked. Ask for a new one.",
};

export type OidcFailure = keyof typeof OIDC_FAILURES;
