/**
 * The page that a sign-in leads to. The server never sees a link's fragment, so the browser carries it over to
 * `/sign-in`, outside `next`. On the page for codes the fragment is the code, which must not be passed on.
 */
export function nextAfterSignIn(): string | null {
  const next = new URLSearchParams(location.search).get("next");
  const isCarried = next && !next.includes("#") && !location.pathname.startsWith("/sign-in/code");
  return isCarried ? next + location.hash : next;
}

/** Another way to sign in, which leads to the same page. */
export function withNextPage(path: string): string {
  const next = nextAfterSignIn();
  return next ? `${path}?${new URLSearchParams({ next })}` : path;
}
