import { useMutation } from "@tanstack/react-query";

const MESSAGES: Record<string, string> = {
  INVALID_EMAIL_OR_PASSWORD: "The email address or the password is wrong.",
  INVALID_PASSWORD: "The current password is wrong.",
};

/** Calls one of better-auth's routes. Its own client would add to every page's download. */
export async function postAuth(route: string, body: object = {}): Promise<void> {
  const response = await fetch(`/api/auth/${route}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("The server cannot be reached. Check your connection and try again.");
  });
  if (response.ok) return;
  const { code, message } = await response.json().catch(() => ({}));
  throw new Error(MESSAGES[code] ?? message ?? `The server answered with status ${response.status}.`);
}

/** Ends with a full page load, so that nothing of the account stays in memory. */
export const useSignOut = () =>
  useMutation({ mutationFn: () => postAuth("sign-out"), onSuccess: () => location.assign("/sign-in") });
