import { countOf } from "@/lib/platform/text/count";
import type { Drift } from "../report";
import { harnessRule } from "./rule";

interface DriftSubject {
  drift: Drift | null;
  /** The newest state of the default branch that any checkout of the repository has seen. */
  newest?: Drift;
}

/** Never more than a note: a branch that changes the harness must be able to pass its checks. */
export const driftRule = harnessRule("drift", function* ({ drift, newest }: DriftSubject) {
  if (!drift) return;
  const { branch } = drift;
  for (const cause of ["behind", "own"] as const) {
    const [first, ...rest] = drift.files.filter((file) => file.cause === cause).map(({ path }) => ({ path }));
    if (!first) continue;
    const files = countOf(rest.length + 1, "harness file");
    yield {
      severity: "info",
      location: first,
      related: rest.slice(0, 10),
      message:
        cause === "behind"
          ? `This worktree lacks changes that ${branch} made to ${files}.`
          : `This worktree has changes to ${files} that ${branch} lacks.`,
      remedy:
        cause === "behind"
          ? `Merge ${branch}, or rebase onto it.`
          : `Merge them into ${branch}, so that every agent has them.`,
    };
  }
  if (newest && newest.at > drift.at && newest.fingerprint !== drift.fingerprint) {
    const message = `Another checkout has a newer harness on ${branch} than this one has fetched.`;
    yield { severity: "info", location: {}, message, remedy: "Run `git pull` there." };
  }
});
