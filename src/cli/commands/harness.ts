import { type Command, Option } from "commander";
import { SEVERITIES, type Severity } from "@/lib/platform/validation/finding";
import { JSON_OPTION, type JsonOption, printResult } from "../output";

export function addHarness(program: Command) {
  program
    .command("harness")
    .description("look at this repository's instructions, agents, skills and hooks")
    .command("status")
    .description("scan the harness and list its findings; needs no server, and changes nothing")
    .addOption(
      new Option("--fail-on <severity>", "exit 1 for a finding of this severity or higher")
        .choices(SEVERITIES)
        .default("warning"),
    )
    .option(...JSON_OPTION)
    .action(async (flags: JsonOption & { failOn: Severity }) => {
      const [{ scanOnce }, { describeStatus, statusOf }] = await Promise.all([
        import("@/connector/harness/status"),
        import("@/lib/harness/status"),
      ]);
      const status = statusOf((await scanOnce()).report);
      const failing = SEVERITIES.slice(0, SEVERITIES.indexOf(flags.failOn) + 1);
      const negative = status.findings.some(({ severity }) => failing.includes(severity));
      printResult({ value: status, text: flags.json ? "" : describeStatus(status), negative }, flags);
    });
}
