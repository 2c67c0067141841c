/** How long an MCP tool waits at most, unless its client is known to allow more. The shortest timeout of any is 60 s. */
export const MAX_WAIT_SECONDS = 45;

/** One request to the server is no longer than that either, so a longer wait is made of several. */
export async function waitUpTo<Outcome extends { state: string; questions?: unknown }>(
  totalMs: number,
  wait: (waitMs: number) => Promise<Outcome>,
) {
  const until = Date.now() + totalMs;
  for (let left = totalMs; ; left = Math.max(0, until - Date.now())) {
    const isLast = left <= MAX_WAIT_SECONDS * 1000;
    const outcome = await wait(isLast ? Math.round(left) : MAX_WAIT_SECONDS * 1000);
    if (isLast || outcome.state !== "pending" || outcome.questions) return outcome;
  }
}
