/** Unlike `decodeURIComponent`, this does not throw on a mangled address. */
const idOf = (hash: string) => new URLSearchParams(`id=${hash.slice(1)}`).get("id") ?? "";

const scrollToHeading = (hash: string) => document.getElementById(idOf(hash))?.scrollIntoView();

/**
 * Handles clicks on heading links, and scrolls to the heading in the initial URL. The browser would add history entries
 * that the router cannot go back to. Returns a cleanup function.
 */
export function followHeadingLinks(): () => void {
  function follow(event: MouseEvent) {
    const link = event.target instanceof Element && event.target.closest<HTMLAnchorElement>('a[href^="#plan-"]');
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    history.replaceState(null, "", link.hash);
    scrollToHeading(link.hash);
  }
  scrollToHeading(location.hash);
  document.addEventListener("click", follow);
  return () => document.removeEventListener("click", follow);
}
