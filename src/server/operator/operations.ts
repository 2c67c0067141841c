// What an operator does from the server's command line.
import { emailField } from "@/lib/fields";
import { backUp } from "../backup/backup";
import type { Database } from "../db/client";
import { discardFailedJobs, listFailedJobs, retryFailedJobs } from "../effects/failed";
import type { EffectQueue } from "../effects/queue";
import { verify } from "../events/verify";
import { createLink } from "../link/links";
import type { Settings } from "../settings";

export interface Workplace {
  db: Database;
  /** The server's address, for links. */
  url: string;
  secret?: string;
  /** Set if this is a running server, whose database is then the embedded one. */
  settings?: Settings;
  effects?: EffectQueue;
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

  async resetPassword({ db, url }: Workplace, input: { email: string }) {
    const user = await db.user.findUnique({ where: { email: emailField.catch("").parse(input.email) } });
    if (!user) throw new Error("No account has that email address.");
    return { url: (await createLink(db, url, { kind: "reset", userId: user.id })).url };
  },
};

export type OperationName = keyof typeof OPERATIONS;
