import type { Handlers } from "./serve";

/** One for each entry of `OPERATIONS`. Import anything large on demand, so that the connector starts fast. */
export const HANDLERS: Handlers = {
  "session.notify": async ({ site }, input) => (await import("../refresh/clients")).notify(site, input),
  "vcm.raiseRevision": async ({ site }) => (await import("../refresh/vcm-revision")).raiseVcmRevision(site.setup.root),
  "harness.rescan": ({ scanning }) => scanning.rescan().then(() => null),
  "changeSet.apply": async ({ site }, order) => (await import("../changes/apply")).applyOrder(site, order),
  "changeSet.lacking": async ({ site }, input) => (await import("../changes/lacking")).worktreesLacking(site, input),
  "changeSet.vouch": async ({ site }, { vouchers }) =>
    (await import("../changes/vouchers")).vouches(site.folder, vouchers),
};
