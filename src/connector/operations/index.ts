import type { Handlers } from "./serve";

/** One for each entry of `OPERATIONS`. Import anything large on demand, so that the connector starts fast. */
export const HANDLERS: Handlers = {
  "harness.rescan": ({ scanning }) => scanning.rescan().then(() => null),
  "changeSet.vouch": async ({ site }, { vouchers }) =>
    (await import("../changes/vouchers")).vouches(site.folder, vouchers),
};
