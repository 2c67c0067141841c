import { usePathname } from "next/navigation";
import { withStandIn } from "@/components/platform/ui/on-demand";

const PushSync = withStandIn(
  () => import("./sync"),
  () => null,
);

/** A browser that has never allowed notifications downloads none of this. */
export function LazyPushSync() {
  const pathname = usePathname();
  const isAllowed = "Notification" in window && Notification.permission === "granted";
  return isAllowed && <PushSync pathname={pathname} />;
}
