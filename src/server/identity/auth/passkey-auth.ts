// WebAuthn's libraries are large, so this second better-auth is loaded when a passkey is first used.
import { getAuthenticatorName, passkey } from "@better-auth/passkey";
import { betterAuth } from "better-auth/minimal";
import type { App } from "@/server/platform/context";
import { describeDevice } from "../devices/describe";
import { optionsOf } from "./auth";

function createPasskeyAuth(app: App) {
  const plugin = passkey({
    // A passkey is the whole sign-in, so it must name its account and ask for a fingerprint, a face or a PIN.
    authenticatorSelection: { residentKey: "required", userVerification: "required" },
    registration: {
      afterVerification: async ({ ctx, verification }) => ({
        name:
          getAuthenticatorName(verification.registrationInfo?.aaguid) ??
          (await describeDevice(ctx.headers?.get("user-agent"))).name,
      }),
    },
  });
  return betterAuth({ ...optionsOf(app), plugins: [plugin] });
}

let auth: ReturnType<typeof createPasskeyAuth> | undefined;

export function passkeyAuthOf(app: App) {
  auth ??= createPasskeyAuth(app);
  return auth;
}
