import type { Handlers } from "./serve";

/** One for each entry of `OPERATIONS`. Import anything large on demand, so that the connector starts fast. */
export const HANDLERS: Handlers = {
  "engineer.control": async (connector, input) =>
    (await import("@/connector/harness/engineer/engineer")).engineerOf(connector).control(input),
  "engineer.send": async (connector, input) =>
    (await import("@/connector/harness/engineer/engineer")).engineerOf(connector).send(input),
  "fixedHarness.propose": async ({ site }, input) =>
    (await import("@/connector/harness/thread")).inThread("proposeFixedHarness", { ...input, site }),
  "session.notify": async ({ site }, input) =>
    (await import("@/connector/harness/refresh/clients")).notify(site, input),
  "vcm.raiseRevision": async ({ site }) =>
    (await import("@/connector/harness/refresh/vcm-revision")).raiseVcmRevision(site.setup.root),
  "harness.rescan": ({ scanning }) => scanning.rescan().then(() => null),
  "changeSet.apply": async ({ site }, order) =>
    (await import("@/connector/harness/change-sets/apply")).applyOrder(site, order),
  "changeSet.lacking": async ({ site }, input) =>
    (await import("@/connector/harness/change-sets/lacking")).worktreesLacking(site, input),
  "privacy.match": async ({ site }, input) =>
    (await import("@/connector/issues/operations")).matchDraft(site.setup, input),
  "feedback.list": async ({ site }) => (await import("@/connector/issues/operations")).listFeedback(site.setup),
  "feedback.read": async ({ site }, input) =>
    (await import("@/connector/issues/operations")).readFeedback(site.setup, input),
  "changeSet.vouch": async ({ site }, { vouchers }) =>
    (await import("@/connector/harness/change-sets/vouchers")).vouches(site.folder, vouchers),
};
