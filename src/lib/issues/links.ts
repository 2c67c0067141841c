import { isSameRepository } from "./repository";

/** GitHub refuses a longer address, at a limit that it does not document. */
const MAX_LINK_LENGTH = 6_000;

/** The site that belongs to an API: github.com, a data-residency host, or an Enterprise Server. */
export const siteOf = (apiUrl: string) =>
  new URL(apiUrl).origin.replace(/\/\/api\.(?=github\.com$|[\w-]+\.ghe\.com$)/, "//");

/** GitHub's form for a new issue, with the body filled in too if it fits. */
export function prefilledLink(site: string, repository: string, { title, body }: { title: string; body: string }) {
  const withTitle = `${site}/${repository}/issues/new?title=${encodeURIComponent(title)}`;
  const whole = `${withTitle}&body=${encodeURIComponent(body)}`;
  return whole.length <= MAX_LINK_LENGTH ? { url: whole, hasBody: true } : { url: withTitle, hasBody: false };
}

/** The issue that a pasted address names, if it is one of this repository's. */
export function readIssueUrl(written: string, site: string, repository: string) {
  const url = URL.canParse(written.trim()) ? new URL(written.trim()) : null;
  const [, name = "", number] = /^\/([^/]+\/[^/]+)\/issues\/([1-9]\d{0,8})\/?$/.exec(url?.pathname ?? "") ?? [];
  if (url?.origin !== site || !isSameRepository(name, repository)) return null;
  return { number: Number(number), url: `${site}/${repository}/issues/${number}` };
}
