import { resolve } from "node:path";
import type { Command } from "commander";
import { countOf } from "@/lib/platform/text/count";
import type { ServerFlags } from "@/server/platform/settings";
import { refuseInsideAgent } from "../inside-agent";
import { inform, JSON_OPTION, type JsonOption, printResult } from "../output";
import { settingsOf, withServerFlags } from "./server";

type Options = ServerFlags & JsonOption & { force?: boolean; withSecret?: boolean; keepAccess?: boolean };

export function addBackup(program: Command) {
  withServerFlags(
    program.command("backup").description("write the whole database to a file; the server may be running"),
  )
    .argument("<file>", "the file to write")
    .option("--with-secret", "include the server's secret, so that this file alone restores everything")
    .option("--force", "replace the file if it exists")
    .option(...JSON_OPTION)
    .action(async (file: string, { force = false, withSecret = false, ...flags }: Options) => {
      if (withSecret) refuseInsideAgent("backup --with-secret");
      const { operate } = await import("@/server/app/operator/operate");
      const { missingSecret } = await import("@/server/platform/data-folder");
      const settings = await settingsOf(flags);
      const result = await operate(settings, "backup", { file: resolve(file), force, withSecret });
      if (withSecret) inform("The backup contains the server's secret: whoever reads it can act as any member.");
      else if (!result.isSecretStored && !settings.databaseUrl) inform(missingSecret(settings));
      else inform("The backup does not contain the server's secret. Keep a copy of that too, or add --with-secret.");
      printResult({ value: result, text: `Wrote ${countOf(result.rows, "row")} to ${result.file}.` }, flags);
    });
}

const OTHER_SECRET = `This server does not have the secret of the one that was backed up. Passwords and agent tokens are not affected.
With another secret everybody signs in again, and webhooks, GitHub tokens and push notifications must be set up again.
To keep them, set COUNTERSIGN_SECRET to the old secret, or copy the file "secret" from the old data folder.`;

const HELD = `The restore brings back access that was revoked after the backup, so everybody is signed out and each project is on hold.
One of its owners must sign in, review its members and tokens, and confirm. These owners can:`;

export function addRestore(program: Command) {
  withServerFlags(program.command("restore").description("load a backup into a stopped server's database"))
    .argument("<file>", "a file that backup wrote, from either kind of database")
    .option("--force", "replace everything in the database")
    .option("--keep-access", "let sign-ins, members and tokens work at once, as for a planned move")
    .option(...JSON_OPTION)
    .action(async (file: string, { force = false, keepAccess = false, ...flags }: Options) => {
      if (force || keepAccess) refuseInsideAgent(force ? "restore --force" : "restore --keep-access");
      const { restore } = await import("@/server/app/backup/restore");
      const result = await restore(await settingsOf(flags), { file, force, keepAccess });
      const { ok, createdAt, events, projects, problems, hasSameSecret, setAside, held } = result;
      if (setAside)
        inform(
          `The old database could not be used. It is now ${setAside}: delete it once you have checked the restore.`,
        );
      if (!hasSameSecret) inform(OTHER_SECRET);
      if (held.length > 0)
        inform([HELD, ...held.map(({ name, owners }) => `  ${name}: ${owners.join(", ")}`)].join("\n"));
      const found = ok
        ? `Verified ${countOf(events, "event")} in ${countOf(projects, "project")}.`
        : `It does not verify:\n${problems.join("\n")}`;
      printResult({ value: result, text: `Restored the backup of ${createdAt}. ${found}`, negative: !ok }, flags);
    });
}
