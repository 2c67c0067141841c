import type { Handlers } from "./serve";

/** One for each entry of `OPERATIONS`. Import anything large on demand, so that the connector starts fast. */
export const HANDLERS: Handlers = {
  "engineer.control": async (connector, input) =>
    (await import("../engineer/engineer")).engineerOf(connector).control(input),
  "engineer.send": async (connector, input) => (await import("../engineer/engineer")).engineerOf(connector).send(input),
  "fixedHarness.propose": async ({ site }, input) =>
    (await import("../thread")).inThread("proposeFixedHarness", { ...input, site }),
  "session.notify": async ({ site }, input) => (await import("../refresh/clients")).notify(site, input),
  "vcm.raiseRevision": async ({ site }) => (await import("../refresh/vcm-revision")).raiseVcmRevision(site.setup.root),
  "harness.rescan": ({ scanning }) => scanning.rescan().then(() => null),
  "changeSet.apply": async ({ site }, order) => (await import("../changes/apply")).applyOrder(site, order),
  "changeSet.lacking": async ({ site }, input) => (await import("../changes/lacking")).worktreesLacking(site, input),
  "privacy.match": async ({ site }, input) => (await import("../privacy/operations")).matchDraft(site.setup, input),
  "feedback.list": async ({ site }) => (await import("../privacy/operations")).listFeedback(site.setup),
  "feedback.read": async ({ site }, input) => (await import("../privacy/operations")).readFeedback(site.setup, input),
  "changeSet.vouch": async ({ site }, { vouchers }) =>
    (await import("../changes/vouchers")).vouches(site.folder, vouchers),
};
