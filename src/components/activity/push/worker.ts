// The service worker. It handles no requests, so it neither slows a page down nor serves an old one.
import { createTRPCClient, httpLink } from "@trpc/client";
import type { PushMessage } from "@/lib/activity/notifications/push-message";
import type { AppRouter } from "@/server/app/api/router-type";
import { renewSubscription } from "./renew";

// TypeScript's own worker types cannot share a project with the DOM's.
interface Events {
  install: object;
  push: { data: { json(): PushMessage } };
  notificationclick: { notification: Notification };
  notificationclose: { notification: Notification };
  pushsubscriptionchange: object;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
  clients: {
    matchAll(
      options: object,
    ): Promise<{ url: string; focus(): Promise<unknown>; postMessage(message: string): void }[]>;
    openWindow(path: string): Promise<unknown>;
  };
  addEventListener<Name extends keyof Events>(
    name: Name,
    listener: (event: Events[Name] & { waitUntil(work: Promise<unknown>): void }) => void,
  ): void;
};

const api = createTRPCClient<AppRouter>({ links: [httpLink({ url: "/api/trpc" })] });

const on = <Name extends keyof Events>(name: Name, handle: (event: Events[Name]) => Promise<unknown>) =>
  self.addEventListener(name, (event) => event.waitUntil(handle(event)));

const windows = () => self.clients.matchAll({ type: "window", includeUncontrolled: true });

async function reportClosed({ waitingId }: PushMessage) {
  if (waitingId) await api.push.closed.mutate({ reviewIds: [waitingId] });
}

async function open({ path }: PushMessage) {
  const showing = (await windows()).find(({ url }) => new URL(url).pathname === path);
  await (showing ? showing.focus() : self.clients.openWindow(path));
}

on("install", () => self.skipWaiting());

on("push", async ({ data }) => {
  const message = data.json();
  const { headline, detail, tag, settled = false } = message;
  // Safari does not replace by tag.
  for (const earlier of await self.registration.getNotifications({ tag })) earlier.close();
  const icons = { icon: "/icon-192.png", badge: "/badge.png" };
  await self.registration.showNotification(headline, {
    ...icons,
    body: detail,
    tag,
    data: message,
    ...(settled && { silent: true }),
  });
  for (const page of await windows()) page.postMessage("shown");
});

on("notificationclick", ({ notification }) => {
  notification.close();
  return Promise.allSettled([open(notification.data), reportClosed(notification.data)]);
});

on("notificationclose", ({ notification }) => reportClosed(notification.data));

on("pushsubscriptionchange", async () => {
  // The user who is signed in now may not have turned notifications on.
  if ((await api.push.status.query()).endpointDigest) await renewSubscription(api, self.registration.pushManager);
});
