import { entryAt } from "@/connector/platform/files";
import { type Check, checking, type Finding, failed, ok, warning } from "@/connector/platform/finding";
import type { Checkout } from "@/connector/repositories/checkout";
import { git, gitVersion } from "@/connector/repositories/git";
import { checkInterview, readProgress } from "@/connector/state-files/devctl";
import { StateFile } from "@/connector/state-files/manager";
import { taskFile, taskNamesIn } from "@/connector/state-files/task-files";
import { workbenchFile } from "@/connector/state-files/workbench/files";
import { isOlder } from "@/lib/platform/versions";
import { INTERVIEW, PROJECT } from "@/lib/state-files/devctl/format";
import { INTERVIEW_PATH, PROJECT_PATH } from "@/lib/state-files/devctl/project";
import { taskFileOf } from "@/lib/state-files/devflow/format";
import { describeFaults, faultsOf } from "@/lib/state-files/faults";
import { pathOf, WORKBENCH_FILES } from "@/lib/state-files/workbench/schema";

/** The oldest version that the tests run on. */
const OLDEST_GIT = "2.34";

export async function checkGit(checkout: Checkout | null): Promise<Finding> {
  const version = await gitVersion(".");
  if (!checkout) return failed("This folder is not in a git repository.", "Run this inside one, or run `git init`.");
  const { worktree } = checkout;
  await git(worktree, ["rev-parse", "--git-dir"]);
  if (isOlder(version, OLDEST_GIT)) {
    return warning(
      `git is ${version}, which is older than any that Countersign is tested with.`,
      `Update it to ${OLDEST_GIT} or later.`,
    );
  }
  const hasIdentity = await git(worktree, ["var", "GIT_COMMITTER_IDENT"]).catch(() => "");
  if (hasIdentity) return ok(`git is ${version}.`);
  return warning("git has no name to commit a change set under.", "Set user.name and user.email with `git config`.");
}

function checkFile(path: string, open: () => StateFile): Finding {
  try {
    const file = open();
    file.loadClean();
    return ok(`It is a valid ${file.format.name} file.`);
  } catch (error) {
    return failed(
      describeFaults(faultsOf(error)).join("\n"),
      `Fix ${path}, or restore its last valid version from git.`,
    );
  }
}

function checkAnswers(root: string): Finding {
  // Throws if a stored answer is invalid. An unanswered question is only a warning.
  if (entryAt(root, PROJECT_PATH)) readProgress(root);
  const { ready, blockers } = checkInterview(root);
  if (ready) return ok("It is complete, and nothing blocks its configuration.");
  return warning(blockers.join("\n"), "Run `countersign interview`, then `countersign interview check`.");
}

export async function checkStateFiles(root: string): Promise<Check[]> {
  const known: [string, () => StateFile][] = [
    ...WORKBENCH_FILES.map((file): [string, () => StateFile] => [pathOf(file), () => workbenchFile(root, file)]),
    [INTERVIEW_PATH, () => new StateFile(root, INTERVIEW_PATH, INTERVIEW)],
    [PROJECT_PATH, () => new StateFile(root, PROJECT_PATH, PROJECT)],
    ...taskNamesIn(root).map((name): [string, () => StateFile] => [taskFileOf(name), () => taskFile(root, name)]),
  ];
  const present = known.filter(([path]) => entryAt(root, path));
  if (present.length === 0) return [{ name: "state files", ...ok("This worktree has none.") }];
  const checks = await Promise.all(
    present.map(([path, open]) => checking(path, () => checkFile(path, open), "Check that the file can be read.")),
  );
  const hasInterview = checks.some(({ name, status }) => name === INTERVIEW_PATH && status === "ok");
  return hasInterview
    ? [
        ...checks,
        await checking("interview", () => checkAnswers(root), "Fix the file, or run `countersign interview answer`."),
      ]
    : checks;
}
