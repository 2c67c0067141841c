// What an operator does from the server's command line.
import { createResetLink } from "../account/reset-link";
import { backUp } from "../backup/backup";
import type { Database } from "../db/client";
import { discardFailedJobs, listFailedJobs, retryFailedJobs } from "../effects/failed";
import type { EffectQueue } from "../effects/queue";
import type { Feed } from "../events/feed";
import { verify } from "../events/verify";
import type { Settings } from "../settings";

export interface Workplace {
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
  verify: ({ db }: Workplace, input: { rebuild: boolean }) => verify(db, input),

  backup: backUp,

  listJobs: ({ db }: Workplace, _none: object) => listFailedJobs(db),
  discardJobs: ({ db }: Workplace, _none: object) => discardFailedJobs(db),
  async retryJobs({ db, effects }: Workplace, _none: object) {
    const count = await retryFailedJobs(db);
    effects?.expect([{ runAt: new Date() }]);
    return count;
  },

  resetPassword: createResetLink,
};

export type OperationName = keyof typeof OPERATIONS;
