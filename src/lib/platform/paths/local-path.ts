/** The page to open after signing in: `next` if it is on this server, and otherwise the inbox. */
export function localPath(next: string | null, origin: string): string {
  const url = next && URL.canParse(next, origin) ? new URL(next, origin) : null;
  // A path that starts with two slashes would be read as another host.
  if (!url?.href.startsWith(`${origin}/`) || url.pathname.startsWith("//")) return "/";
  return url.href.slice(origin.length);
}
