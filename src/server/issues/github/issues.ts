import { z } from "zod";
import type { Failure } from "@/lib/issues/failures";
import { type GitHub, type GitHubError, pathOf } from "./client";
import { failureOf } from "./failure";

/** Its address becomes a link, so it must be a web address. */
const listedIssue = z
  .object({
    number: z.int().positive(),
    html_url: z.url({ protocol: /^https?$/ }),
    title: z.string(),
    state: z.enum(["open", "closed"]),
  })
  .transform(({ html_url: url, ...issue }) => ({ ...issue, url }));

type GitHubIssue = z.infer<typeof listedIssue>;

/** With neither an issue nor a failure, the result is unknown. */
export async function createIssue(
  github: GitHub,
  repository: string,
  { title, body }: { title: string; body: string },
): Promise<{ issue?: GitHubIssue | undefined; failure?: Failure | null }> {
  try {
    // Following a redirect would post to a repository that nobody has confirmed.
    const request = { redirect: "manual" } as const;
    const { status, data } = await github("POST /repos/{owner}/{repo}/issues", {
      ...pathOf(repository),
      title,
      body,
      request,
    });
    if (status >= 300) return { failure: { code: "moved", retryAt: null } };
    return { issue: status === 201 ? listedIssue.safeParse(data).data : undefined };
  } catch (error) {
    return { failure: failureOf(error as GitHubError) };
  }
}

/** Allows for clocks that differ. */
const MARGIN_MS = 10 * 60_000;
const MAX_PAGES = 20;

/** The issue that holds `marker`. It reads the list, since search lags behind. Throws if GitHub cannot be asked. */
export async function findIssue(
  github: GitHub,
  repository: string,
  { marker, creator, sentAt }: { marker: string; creator: string; sentAt: string },
): Promise<GitHubIssue | null> {
  const since = new Date(Date.parse(sentAt) - MARGIN_MS).toISOString().replace(/\.\d+Z$/, "Z");
  for (let page = 1; page <= MAX_PAGES; page++) {
    const query = { ...pathOf(repository), creator, state: "all" as const, since, per_page: 100, page };
    const { data, headers } = await github("GET /repos/{owner}/{repo}/issues", query);
    const found = data.find((issue) => !issue.pull_request && issue.body?.includes(marker));
    if (found) return listedIssue.parse(found);
    if (!headers.link?.includes('rel="next"')) return null;
  }
  throw new Error("The account has too many recent issues to look through.");
}

export async function readIssue(github: GitHub, repository: string, number: number): Promise<GitHubIssue> {
  const route = "GET /repos/{owner}/{repo}/issues/{issue_number}";
  return listedIssue.parse((await github(route, { ...pathOf(repository), issue_number: number })).data);
}

/** GitHub allows five operators in a query. */
const MAX_WORDS = 6;
const MAX_SIMILAR = 5;

export async function similarIssues(github: GitHub, repository: string, words: string[]): Promise<GitHubIssue[]> {
  if (words.length === 0) return [];
  const q = `repo:${repository} is:issue in:title ${words.slice(0, MAX_WORDS).join(" OR ")}`;
  const { data } = await github("GET /search/issues", { q, per_page: MAX_SIMILAR });
  const issues = data.items.flatMap((item) => listedIssue.safeParse(item).data ?? []);
  return issues.filter(({ url }) => url.toLowerCase().includes(`/${repository.toLowerCase()}/issues/`));
}
