import { usePathname } from "next/navigation";
import { useSyncExternalStore } from "react";

const never = () => () => {};

/** False in the exported HTML and while it hydrates, when the URL and the data are not known yet. */
export function useHydrated() {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
}

/** The id in `/projects/<id>` or `/reviews/<id>`. Such a page is exported once, as "_", so `useParams` cannot tell. */
export function useRouteId(): string | undefined {
  const id = usePathname().split("/")[2];
  return useHydrated() ? id : undefined;
}
