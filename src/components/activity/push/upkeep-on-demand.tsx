import { usePathname } from "next/navigation";
import { lazy, Suspense } from "react";

const PushUpkeep = lazy(() => import("./upkeep"));

/** A browser that has never allowed notifications downloads none of this. */
export function PushUpkeepOnDemand() {
  const pathname = usePathname();
  const isAllowed = "Notification" in window && Notification.permission === "granted";
  return <Suspense>{isAllowed && <PushUpkeep pathname={pathname} />}</Suspense>;
}
