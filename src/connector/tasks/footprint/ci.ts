import { readFileSync } from "node:fs";

type Environment = Record<string, string | undefined>;

/** GitHub Actions, GitLab, Buildkite, CircleCI, Bitbucket, Azure Pipelines, Travis, Drone, Woodpecker and Jenkins. */
const BRANCH = `GITHUB_HEAD_REF GITHUB_REF_NAME CI_MERGE_REQUEST_SOURCE_BRANCH_NAME CI_COMMIT_SOURCE_BRANCH CI_COMMIT_BRANCH
  BUILDKITE_BRANCH CIRCLE_BRANCH BITBUCKET_BRANCH SYSTEM_PULLREQUEST_SOURCEBRANCH BUILD_SOURCEBRANCH
  TRAVIS_PULL_REQUEST_BRANCH TRAVIS_BRANCH DRONE_SOURCE_BRANCH CHANGE_BRANCH BRANCH_NAME GIT_BRANCH`;
const BASE = `GITHUB_BASE_REF CI_MERGE_REQUEST_TARGET_BRANCH_NAME CI_COMMIT_TARGET_BRANCH BUILDKITE_PULL_REQUEST_BASE_BRANCH
  BITBUCKET_PR_DESTINATION_BRANCH SYSTEM_PULLREQUEST_TARGETBRANCH CHANGE_TARGET CI_DEFAULT_BRANCH`;
/** Only accounts that the CI service has authenticated. A commit's author can be forged. */
const ACCOUNT = "GITHUB_ACTOR GITLAB_USER_LOGIN CIRCLE_USERNAME CHANGE_AUTHOR";
/** A pull request is built as a merge, and these name the branch's own commit. */
const COMMIT = "CI_MERGE_REQUEST_SOURCE_BRANCH_SHA SYSTEM_PULLREQUEST_SOURCECOMMITID TRAVIS_PULL_REQUEST_SHA";

export const shortName = (ref: string) => ref.replace(/^(?:refs\/heads\/|(?:refs\/)?(?:remotes\/)?origin\/)/, "");

/** What the CI service, if this is one, says of the run. */
export function readCi(env: Environment) {
  const first = (names: string) =>
    names
      .split(/\s+/)
      .map((name) => env[name])
      .find(Boolean);
  const pullRequest = env.GITHUB_EVENT_PATH && JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8")).pull_request;
  const accounts: (string | undefined)[] = [first(ACCOUNT), pullRequest?.user?.login];
  return {
    branch: first(BRANCH),
    base: first(BASE),
    commit: (pullRequest?.head?.sha as string | undefined) ?? first(COMMIT),
    accounts: accounts.flatMap((account) => account || []),
  };
}
