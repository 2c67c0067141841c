import type { Handlers } from "./serve";

/** One for each entry of `OPERATIONS`. Import anything large on demand, so that the connector starts fast. */
export const HANDLERS: Handlers = {
  "engineer.control": async (connector, input) =>
    (await import("@/connector/harness/engineer/engineer")).engineerOf(connector).control(input),
  "engineer.send": async (connector, input) =>
    (await import("@/connector/harness/engineer/engineer")).engineerOf(connector).send(input),
  "fixedHarness.propose": async ({ config }, input) =>
    (await import("@/connector/harness/thread")).runInWorker("proposeFixedHarness", { ...input, config }),
  "session.notify": async ({ config }, input) =>
    (await import("@/connector/harness/refresh/clients")).notify(config, input),
  "vcm.raiseRevision": async ({ config }) =>
    (await import("@/connector/harness/refresh/vcm-revision")).raiseVcmRevision(config.setup.root),
  "harness.rescan": ({ scanning }) => scanning.rescan().then(() => null),
  "changeSet.apply": async ({ config }, order) =>
    (await import("@/connector/harness/change-sets/apply")).applyOrder(config, order),
  "changeSet.lacking": async ({ config }, input) =>
    (await import("@/connector/harness/change-sets/missing-commit")).worktreesWithoutCommit(config, input),
  "privacy.match": async ({ config }, input) =>
    (await import("@/connector/issues/operations")).matchDraft(config.setup, input),
  "feedback.list": async ({ config }) => (await import("@/connector/issues/operations")).listFeedback(config.setup),
  "feedback.read": async ({ config }, input) =>
    (await import("@/connector/issues/operations")).readFeedback(config.setup, input),
  "plan.paths": async ({ config }, input) => (await import("./plan-files")).findPaths(config, input),
  "plan.file": async ({ config }, input) => (await import("./plan-files")).readFile(config, input),
  "changeSet.vouch": async ({ config }, { vouchers }) =>
    (await import("@/connector/harness/change-sets/installer-changes")).areInstallerChanges(config.folder, vouchers),
};
