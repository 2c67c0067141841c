import { useQuery } from "@tanstack/react-query";
import { useMe } from "@/components/platform/data/hooks";
import { api, queryClient } from "@/components/platform/data/trpc";
import { renewSubscription } from "./renew";

export type PushState = "insecure" | "not-installed" | "unsupported" | "blocked" | "off" | "lost" | "on";

/**
 * The storage key for the user who turned notifications on. If it is set and there is no subscription, one was lost.
 */
const WANTED_BY = "push-wanted-by";
const queryKey = ["push"];

function obstacle(): PushState | undefined {
  if (!isSecureContext) return "insecure";
  // Only iPhones and iPads have both of these, and they offer push only to apps on the Home Screen.
  if (!("PushManager" in window))
    return "standalone" in navigator && !navigator.standalone && navigator.maxTouchPoints > 0
      ? "not-installed"
      : "unsupported";
  if (Notification.permission === "denied") return "blocked";
}

async function subscribe() {
  await navigator.serviceWorker.register("/sw.js");
  await renewSubscription(api, (await navigator.serviceWorker.ready).pushManager);
}

async function checkAndRepair(userId: string): Promise<PushState> {
  const state = obstacle();
  if (state || localStorage.getItem(WANTED_BY) !== userId) return state ?? "off";
  if (Notification.permission !== "granted") return "lost";
  return subscribe().then(
    () => "on",
    // Any other error comes from the server or the network, and does not mean that the subscription is lost.
    (error) => (error instanceof DOMException ? "lost" : Promise.reject(error)),
  );
}

/** Checks the subscription, and renews a lost one, whenever the window gets the focus. */
export function usePushState() {
  const { id } = useMe().user;
  return useQuery({ queryKey, queryFn: () => checkAndRepair(id), refetchOnWindowFocus: "always" });
}

export const recheckPush = () => queryClient.invalidateQueries({ queryKey });

/** The caller requests `permission` inside the click handler, as Safari requires. */
export async function turnOnPush(userId: string, permission: Promise<NotificationPermission>) {
  if ((await permission) === "default") throw new Error("Choose Allow when the browser asks to show notifications.");
  if ((await permission) === "denied") return;
  await subscribe().catch((error) => {
    if (!(error instanceof DOMException)) throw error;
    throw new Error(
      `The browser could not subscribe. Private windows and some privacy settings prevent it. ${error.message}`,
    );
  });
  localStorage.setItem(WANTED_BY, userId);
}

export async function turnOffPush() {
  await api.push.unsubscribe.mutate();
  localStorage.removeItem(WANTED_BY);
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
}
