import { FAILURES } from "@/lib/issues/failures";
import { isSameRepository } from "@/lib/issues/repository";
import { isUncommon } from "@/lib/platform/personal-data/common-words";
import type { Context } from "@/server/platform/context";
import { readDraft } from "./find";
import { githubAccountOf } from "./github/account";
import { type GitHub, type GitHubError, githubFor, pathOf } from "./github/client";
import { failureOf } from "./github/failure";
import { similarIssues } from "./github/issues";
import { requirePassed } from "./privacy";

/** A person is looking at a spinner, and can submit without any of this. */
const TIMEOUT_MS = 5_000;

const searchWords = (title: string) => {
  const words = title
    .toLowerCase()
    .replace(/\[[a-z]+-\d+\]/g, " ")
    .match(/[\p{L}\p{M}\d]{3,24}/gu);
  return [...new Set(words)].filter(isUncommon).sort((a, b) => b.length - a.length);
};

async function inspect(github: GitHub, repository: string): Promise<{ warning?: string; movedTo?: string }> {
  try {
    const { data } = await github("GET /repos/{owner}/{repo}", pathOf(repository));
    if (!isSameRepository(data.full_name, repository)) return { movedTo: data.full_name };
    if (data.archived) return { warning: "The repository is archived, and takes no new issues." };
    return data.has_issues ? {} : { warning: FAILURES.issues_disabled };
  } catch (error) {
    const code = failureOf(error as GitHubError)?.code;
    return code === "not_found" || code === "bad_token" ? { warning: FAILURES[code] } : {};
  }
}

/** Repository warnings and similar issues, shown before confirming. `similar` is null if the search failed. */
export async function previewDraft(context: Context, { id, digest }: { id: string; digest: string }) {
  const { app, actor } = context;
  const { repository, fields } = await requirePassed(app.db, await readDraft(context, "review", id), digest);
  const github = githubFor(app, (await githubAccountOf(app, actor.userId))?.token ?? null, TIMEOUT_MS);
  const [target, similar] = await Promise.all([
    inspect(github, repository),
    similarIssues(github, repository, searchWords(fields.title)).catch(() => null),
  ]);
  return { ...target, similar };
}
