import { request } from "@octokit/request";
import type { App } from "@/server/platform/context";
import { fetchOutside } from "@/server/platform/fetch";

/** GitHub itself cuts a request off after 10 s. */
const TIMEOUT_MS = 15_000;

/** It never retries. With no token it sees only public data. */
export const githubFor = ({ settings }: Pick<App, "settings">, token: string | null, timeoutMs = TIMEOUT_MS) =>
  request.defaults({
    baseUrl: settings.githubApiUrl,
    headers: {
      accept: "application/vnd.github+json",
      "user-agent": "Countersign",
      "x-github-api-version": "2022-11-28",
      ...(token ? { authorization: `Bearer ${token}` } : {}),
    },
    request: { fetch: fetchOutside, signal: AbortSignal.timeout(timeoutMs) },
  });

export type GitHub = ReturnType<typeof githubFor>;

export function pathOf(repository: string) {
  const [owner = "", repo = ""] = repository.split("/");
  return { owner, repo };
}

/** What Octokit throws. It holds the text, so it is never logged or passed on. */
export interface GitHubError {
  message: string;
  cause?: { code?: string; cause?: { code?: string } };
  response?: { status: number; headers: Record<string, string | undefined> };
}
