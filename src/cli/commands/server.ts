// The commands that run on the server's machine, with its settings.

import type { Command } from "commander";
import { isLoopback } from "@/lib/platform/loopback";
import { countOf } from "@/lib/platform/text/count";
import type { ServerFlags } from "@/server/platform/settings";
import { requireServerFiles } from "../client-only";
import { examples } from "../help";
import { refuseInsideAgent } from "../inside-agent";
import { inform, JSON_OPTION, type JsonOption, printResult } from "../output";

export const withServerFlags = (command: Command) =>
  command
    .hook("preAction", () => requireServerFiles(command.name()))
    .option("--port <number>", "the port to listen on (default: 4400)")
    .option("--host <address>", "the address to listen on (default: 127.0.0.1, this machine only)")
    .option("--public-url <url>", "the address that people and agents use, behind a proxy or a tunnel")
    .option("--data-dir <folder>", "where the embedded database and the secret are kept (default: your data folder)");

export const settingsOf = async (flags: ServerFlags) =>
  (await import("@/server/platform/settings")).readSettings(flags);

const ONLY_HERE = "\nFor phones and teammates, start it with --host 0.0.0.0 or --public-url.";

export function addServe(program: Command) {
  withServerFlags(program.command("serve").description("run the server"))
    .addHelpText(...examples("serve", "serve --host 0.0.0.0   # for phones and teammates on your network"))
    .action(async (flags: ServerFlags) => {
      const { start } = await import("@/server/app/start");
      const server = await start(flags);
      // Not `once`: under npm, one Ctrl+C arrives twice.
      void new Promise((signalled) => process.on("SIGINT", signalled).on("SIGTERM", signalled))
        .then(server.stop)
        .then(() => process.exit());
      const setup = server.setupLink
        ? `\nCreate the first account with this one-time link:\n\n  ${server.setupLink}\n`
        : "";
      const network =
        server.networkUrls.map((url) => `\nOn your network: ${url}`).join("") ||
        (isLoopback(server.url) ? ONLY_HERE : "");
      if (server.warning) inform(server.warning);
      const text = `Countersign is ready at ${server.url}\nDatabase: ${server.database}${network}${setup}`;
      printResult({ value: null, text });
    });
}

export function addVerify(program: Command) {
  withServerFlags(program.command("verify").description("replay the event log and compare it with what is stored"))
    .option("--rebuild", "regenerate the read tables from the log")
    .option(...JSON_OPTION)
    .action(async (flags: ServerFlags & JsonOption & { rebuild?: boolean }) => {
      const { operate } = await import("@/server/app/operator/operate");
      const result = await operate(await settingsOf(flags), "verify", { rebuild: flags.rebuild ?? false });
      const { ok, events, projects, rebuilt, problems } = result;
      const done = `${rebuilt ? "Rebuilt and verified" : "Verified"} ${countOf(events, "event")} in ${countOf(projects, "project")}.`;
      printResult({ value: result, text: ok ? done : problems.join("\n"), negative: !ok }, flags);
    });
}

export function addResetPassword(program: Command) {
  withServerFlags(program.command("reset-password").description("print a one-time link that sets a new password"))
    .argument("<email>", "the account's email address")
    .option(...JSON_OPTION)
    .action(async (email: string, flags: ServerFlags & JsonOption) => {
      refuseInsideAgent("reset-password");
      const { operate } = await import("@/server/app/operator/operate");
      const link = await operate(await settingsOf(flags), "resetPassword", { email });
      inform("This link works once, for an hour, and ends every other way into the account, agent tokens included:");
      printResult({ value: link, text: link.url }, flags);
    });
}
