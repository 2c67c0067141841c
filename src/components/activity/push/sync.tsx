import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, trpc } from "@/components/platform/data/trpc";
import type { PushMessage } from "@/lib/activity/notifications/push-message";
import { usePushState } from "./this-device";

const messageOf = (notification: Notification): PushMessage => notification.data;

async function closeStale(pathname: string, knownToWait: string[]) {
  const shown = await (await navigator.serviceWorker.ready).getNotifications();
  const isMissingFrom = (ids: string[], { waitingId }: PushMessage) =>
    waitingId !== undefined && !ids.includes(waitingId);
  // After sleep, a notification can be newer than what this tab knows.
  const isInDoubt = shown.some(({ data }) => isMissingFrom(knownToWait, data));
  const waiting = isInDoubt ? await api.review.waitingIds.query() : knownToWait;
  const isSeen = ({ settled, path }: PushMessage) => !document.hidden && (settled || path === pathname);
  const stale = shown.filter(({ data }) => isSeen(data) || isMissingFrom(waiting, data));
  for (const notification of stale) notification.close();
  const reviewIds = stale.flatMap((notification) => messageOf(notification).waitingId ?? []);
  if (reviewIds.length > 0) await api.push.closed.mutate({ reviewIds });
}

function StaleCloser({ pathname }: { pathname: string }) {
  const waitingIds = useQuery(trpc.review.waitingIds.queryOptions()).data;
  useEffect(() => {
    if (!waitingIds) return;
    // A failure is retried on the next event.
    const close = () => void closeStale(pathname, waitingIds).catch(() => {});
    const listening = new AbortController();
    document.addEventListener("visibilitychange", close, listening);
    navigator.serviceWorker.addEventListener("message", close, listening);
    close();
    return () => listening.abort();
  }, [pathname, waitingIds]);
  return null;
}

/** While the app is open, renews this browser's subscription and closes outdated notifications. */
export default function PushSync({ pathname }: { pathname: string }) {
  return usePushState().data === "on" && <StaleCloser pathname={pathname} />;
}
