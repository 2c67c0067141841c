import type { TRPCClient } from "@trpc/client";
import type { AppRouter } from "@/server/app/api/router-type";

async function digestOf(text: string) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Makes sure that the browser and the server have the same working subscription. Used by the page and the service
 * worker.
 */
export function renewSubscription(api: TRPCClient<AppRouter>, pushManager: PushManager) {
  // Without the lock, two tabs would cancel each other's subscription.
  return navigator.locks.request("push", async () => {
    const { publicKey, endpointDigest } = await api.push.status.query();
    const current = await pushManager.getSubscription();
    if (current && (await digestOf(current.endpoint)) === endpointDigest) return;
    // The server forgets a subscription that its push service has ended, though the browser may still hold it.
    await current?.unsubscribe();
    const fresh = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: publicKey });
    const { p256dh = "", auth = "" } = fresh.toJSON().keys ?? {};
    await api.push.subscribe.mutate({ endpoint: fresh.endpoint, keys: { p256dh, auth } });
  });
}
