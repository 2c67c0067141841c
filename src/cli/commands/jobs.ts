import { type Command, Option } from "commander";
import { countOf } from "@/lib/platform/text/count";
import type { ServerFlags } from "@/server/platform/settings";
import { JSON_OPTION, type JsonOption, printResult } from "../output";
import { settingsOf, withServerFlags } from "./server";

export function addJobs(program: Command) {
  withServerFlags(program.command("jobs").description("list the background jobs that failed every attempt"))
    .option("--retry", "queue them again")
    .addOption(new Option("--discard", "delete them").conflicts("retry"))
    .option(...JSON_OPTION)
    .action(async (flags: ServerFlags & JsonOption & { retry?: boolean; discard?: boolean }) => {
      const { operate } = await import("@/server/app/operator/operate");
      const settings = await settingsOf(flags);
      if (flags.retry || flags.discard) {
        const count = await operate(settings, flags.retry ? "retryJobs" : "discardJobs", {});
        const text = `${flags.retry ? "Queued" : "Discarded"} ${countOf(count, "job")}.`;
        return printResult({ value: { count }, text }, flags);
      }
      const failed = await operate(settings, "listJobs", {});
      const lines = failed.map(
        ({ name, count, lastFailedAt, cause }) =>
          `${name}: ${countOf(count, "job")}, last at ${lastFailedAt}. ${cause}`,
      );
      const text =
        failed.length > 0
          ? [...lines, "Fix the cause, then run this again with --retry."].join("\n")
          : "No job has failed.";
      printResult({ value: { failed }, text, negative: failed.length > 0 }, flags);
    });
}
