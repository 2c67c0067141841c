import { useMutation } from "@tanstack/react-query";
import { dropDrafts } from "@/components/platform/data/draft-store";
import { PASSWORD_LENGTH } from "@/lib/platform/limits";

const MESSAGES: Record<string, string> = {
  INVALID_EMAIL_OR_PASSWORD: "The email address or the password is wrong.",
  INVALID_EMAIL: "That is not a valid email address.",
  PASSWORD_TOO_SHORT: `The password must have at least ${PASSWORD_LENGTH.min} characters.`,
  PASSWORD_TOO_LONG: `The password must have at most ${PASSWORD_LENGTH.max} characters.`,
  VALIDATION_ERROR: "Something that you entered is not valid. Check it, then try again.",
  INVALID_PASSWORD: "The current password is wrong.",
  CREDENTIAL_ACCOUNT_NOT_FOUND:
    "This account has no password. Whoever runs this server can send you a link that sets one.",
  PASSKEY_NOT_FOUND: "That passkey has been removed from its account. Sign in another way.",
};

/** Calls one of better-auth's routes. Its own client would add to every page's download. */
export async function callAuth<Answer>(route: string, body?: object): Promise<Answer> {
  const response = await fetch(`/api/auth/${route}`, {
    method: body ? "POST" : "GET",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server cannot be reached. Check your connection and try again.");
  });
  if (response.ok) return response.json();
  const { code, message } = await response.json().catch(() => ({}));
  throw new Error(MESSAGES[code] ?? message ?? `The server answered with status ${response.status}.`);
}

export const postAuth = (route: string, body: object = {}) => callAuth<void>(route, body);

export const signOut = () => postAuth("sign-out").then(dropDrafts);

/** Ends with a full page load, so that nothing of the account stays in memory. */
export const useSignOut = () => useMutation({ mutationFn: signOut, onSuccess: () => location.assign("/sign-in") });
