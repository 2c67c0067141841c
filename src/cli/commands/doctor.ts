import type { Command } from "commander";
import { JSON_OPTION, type JsonOption, printResult } from "../output";

async function doctor(options: JsonOption) {
  const [{ runDoctor }, { printable }] = await Promise.all([
    import("@/connector/doctor/doctor"),
    import("@/lib/task/describe"),
  ]);
  const value = await runDoctor();
  const lines = value.checks.flatMap(({ status, name, message, remedy }) => [
    `${status.padEnd(9)}${printable(name).padEnd(10)} ${printable(message)}`,
    ...(remedy ? [`${"".padEnd(20)}To fix: ${printable(remedy)}`] : []),
  ]);
  printResult({ value, text: lines.join("\n"), negative: !value.ok }, options);
}

export function addDoctor(program: Command) {
  program
    .command("doctor")
    .description("check this checkout's set-up and state files; changes nothing, and exits 1 if a check fails")
    .option(...JSON_OPTION)
    .action(doctor);
}
