import { callAuth } from "./auth";

/** Why passkeys cannot be used on this page, if they cannot. `url` is the server's own address. */
export function obstacleToPasskeys(url: string): string | null {
  if (!isSecureContext) return "Passkeys need HTTPS, and this page is on plain HTTP.";
  if (/^[\d.]+$|^\[/.test(new URL(url).hostname))
    return "Passkeys need a host name, and this server has only an IP address.";
  if (location.origin !== url) return `Passkeys work only at ${url}.`;
  return "PublicKeyCredential" in window ? null : "This browser has no passkeys.";
}

const PROMPT_FAILURES: Record<string, string> = {
  NotAllowedError: "No passkey was chosen. Try again.",
  InvalidStateError: "This device has a passkey for your account already.",
};

function explain({ name, message }: Error): never {
  throw new Error(PROMPT_FAILURES[name] ?? message);
}

const prepare = (route: string) => Promise.all([import("@simplewebauthn/browser"), callAuth<never>(route)]);

export async function addPasskey() {
  const [{ startRegistration }, optionsJSON] = await prepare("passkey/generate-register-options");
  await callAuth("passkey/verify-registration", { response: await startRegistration({ optionsJSON }).catch(explain) });
}

export async function signInWithPasskey() {
  const [{ startAuthentication }, optionsJSON] = await prepare("passkey/generate-authenticate-options");
  const response = await startAuthentication({ optionsJSON }).catch(explain);
  await callAuth("passkey/verify-authentication", { response });
}
