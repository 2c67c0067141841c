import { localPath } from "@/lib/platform/paths/local-path";

/**
 * The page to open after sign-in. The server never sees a link's fragment, so it arrives on `/sign-in` outside `next`
 * and is appended here. On `/sign-in/code` the fragment is the secret code, which must not be passed on.
 */
export function nextAfterSignIn(): string | null {
  const next = new URLSearchParams(location.search).get("next");
  const isCarried = next && !next.includes("#") && !location.pathname.startsWith("/sign-in/code");
  return isCarried ? next + location.hash : next;
}

/** Adds the current `next` parameter to the path of another sign-in page. */
export function withNextPage(path: string): string {
  const next = nextAfterSignIn();
  return next ? `${path}?${new URLSearchParams({ next })}` : path;
}

export const goToNextPage = () => location.replace(localPath(nextAfterSignIn(), location.origin));
