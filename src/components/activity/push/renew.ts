import type { TRPCClient } from "@trpc/client";
import type { AppRouter } from "@/server/app/api/router-type";

async function digestOf(text: string) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Leaves the browser and the server with the same, working subscription. The page and the service worker both use it. */
export function renewSubscription(api: TRPCClient<AppRouter>, pushManager: PushManager) {
  // Two tabs that both renewed would each end the other's subscription.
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
