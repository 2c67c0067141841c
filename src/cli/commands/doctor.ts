import type { Command } from "commander";
import { JSON_OPTION, type JsonOption, printResult } from "../output";

const INDENT = " ".repeat(22);

async function doctor(options: JsonOption) {
  const [{ runDoctor }, { printable }] = await Promise.all([
    import("@/connector/app/doctor/doctor"),
    import("@/lib/platform/text/printable"),
  ]);
  const value = await runDoctor();
  const lines = value.checks.map(({ status, name, message, remedy }) => {
    const words = [...message.split("\n"), ...(remedy ? [`To fix: ${remedy}`] : [])].map(printable);
    const head = status.padEnd(9) + printable(name);
    // A file's name is too long for the column.
    return [...(head.length < INDENT.length ? [head.padEnd(INDENT.length) + words.shift()] : [head]), ...words].join(
      `\n${INDENT}`,
    );
  });
  printResult({ value, text: lines.join("\n"), negative: !value.ok }, options);
}

export function addDoctor(program: Command) {
  program
    .command("doctor")
    .summary("find out why plans do not reach the inbox")
    .description("check this checkout's set-up and state files; changes nothing, and exits 1 if a check fails")
    .option(...JSON_OPTION)
    .action(doctor);
}
