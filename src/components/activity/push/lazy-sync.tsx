import { usePathname } from "next/navigation";
import { lazy, Suspense } from "react";

const PushSync = lazy(() => import("./sync"));

/** A browser that has never allowed notifications downloads none of this. */
export function LazyPushSync() {
  const pathname = usePathname();
  const isAllowed = "Notification" in window && Notification.permission === "granted";
  return <Suspense>{isAllowed && <PushSync pathname={pathname} />}</Suspense>;
}
