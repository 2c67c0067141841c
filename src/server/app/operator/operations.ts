// What an operator does from the server's command line.

import type { Database } from "@/server/platform/db/client";
import { discardFailedJobs, listFailedJobs, retryFailedJobs } from "@/server/platform/effects/failed";
import type { EffectQueue } from "@/server/platform/effects/queue";
import type { Feed } from "@/server/platform/events/feed";
import { verify } from "@/server/platform/events/verify";
import type { Settings } from "@/server/platform/settings";
import { backUp } from "../backup/backup";
import { REGISTRY } from "../registry";
import { createResetLink } from "./reset-link";

export interface OperatorContext {
  db: Database;
  /** The server's address, for links. */
  url: string;
  secret?: string;
  /** Set if this is a running server, whose database is then the embedded one. */
  settings?: Settings;
  effects?: EffectQueue;
  feed?: Feed;
}

export const OPERATIONS = {
  verify: ({ db }: OperatorContext, input: { rebuild: boolean }) => verify(db, REGISTRY, input),

  backup: backUp,

  listJobs: ({ db }: OperatorContext, _none: object) => listFailedJobs(db),
  discardJobs: ({ db }: OperatorContext, _none: object) => discardFailedJobs(db),
  async retryJobs({ db, effects }: OperatorContext, _none: object) {
    const count = await retryFailedJobs(db);
    effects?.wakeFor([{ runAt: new Date() }]);
    return count;
  },

  resetPassword: createResetLink,
};

export type OperationName = keyof typeof OPERATIONS;
