/** Unlike `decodeURIComponent`, this does not throw on a mangled address. */
const idOf = (hash: string) => new URLSearchParams(`id=${hash.slice(1)}`).get("id") ?? "";

const scrollToHeading = (hash: string) => document.getElementById(idOf(hash))?.scrollIntoView();

/**
 * Follows links to a document's headings, starting with the one that the page was opened on. Left to the browser, each
 * would add a history entry that the router does not know and cannot go back to. Gives the function that stops.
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
