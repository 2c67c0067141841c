// The test files that cannot run on Windows. The list comes from reading them: none has been tried there.

/** They pause a process, or expect it to handle a signal. Windows can only end one. */
const SEND_SIGNALS = [
  "api/app/operations.test.ts",
  "system/agents/{gate,hook,killed-hook,one-install,plan-commands,sample}.test.ts",
  "system/harness/change-set-updates.spec.ts",
  "system/issues/issue-drafts.test.ts",
];

/** They put a shell script in the place of a program. */
const RUN_SHELL_SCRIPTS = [
  "agents/*.test.ts",
  "system/agents/{doctor,other-agents}.test.ts",
  "system/harness/{engineer,fixed-harness}.test.ts",
  "system/harness/harness-story.spec.ts",
];

/** They make a FIFO, or check a file's mode. */
const NEED_UNIX_FILES = [
  "api/harness/harness-status.test.ts",
  "system/agents/connect.test.ts",
  "system/harness/change-applying.test.ts",
  "system/load/state-manager.test.ts",
  "system/storage/backup.test.ts",
  "system/tasks/{diffs,live-diff}.test.ts",
];

export const LEFT_OUT_HERE =
  process.platform === "win32"
    ? [...SEND_SIGNALS, ...RUN_SHELL_SCRIPTS, ...NEED_UNIX_FILES].map((file) => `**/e2e/${file}`)
    : [];
