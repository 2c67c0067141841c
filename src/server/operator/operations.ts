// What an operator does from the server's command line.
import { emailField } from "@/lib/fields";
import { type BackupInput, backUp } from "../backup/backup";
import type { Database } from "../db/client";
import { verify } from "../events/verify";
import { createLink } from "../link/links";

export interface Workplace {
  db: Database;
  /** The server's address, for links. */
  url: string;
  secret?: string;
}

export const OPERATIONS = {
  verify: ({ db }: Workplace, input: { rebuild: boolean }) => verify(db, input),

  backup: ({ db, secret }: Workplace, input: BackupInput) => backUp(db, secret, input),

  async resetPassword({ db, url }: Workplace, input: { email: string }) {
    const user = await db.user.findUnique({ where: { email: emailField.catch("").parse(input.email) } });
    if (!user) throw new Error("No account has that email address.");
    return { url: (await createLink(db, url, { kind: "reset", userId: user.id })).url };
  },
};

export type OperationName = keyof typeof OPERATIONS;
