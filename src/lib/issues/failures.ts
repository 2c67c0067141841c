/** The ways in which a request certainly made no issue, each with what to do next. */
export const FAILURES = {
  moved: "The repository has been renamed or moved. Review and submit again to see its new name, and confirm that.",
  invalid: "GitHub refused the title or the body as invalid. Edit the draft, then confirm it again.",
  bad_token: "GitHub refused the token, which may have expired. Replace it under Account → GitHub, or submit by hand.",
  rate_limited: "GitHub's rate limit has been reached. Submit again once the wait is over.",
  forbidden:
    "The token may not open issues there, the repository is archived, or its owner has blocked the account. A classic token with the public_repo scope works for any public repository. You can also submit by hand.",
  not_found: "GitHub does not know the repository, or hides it from this token. Check its name and the token's access.",
  issues_disabled:
    "The repository has issues turned off, so the prefilled link cannot help either. Choose another repository.",
  unreachable: "GitHub could not be reached, and nothing was sent. Try again, or submit by hand.",
} as const;

export type FailureCode = keyof typeof FAILURES;

export interface Failure {
  code: FailureCode;
  /** Until when a rate limit holds. */
  retryAt: string | null;
}
