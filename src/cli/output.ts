import { Refusal } from "@/lib/platform/refusal";
import { withInvisiblesNamed } from "@/lib/platform/text/printable";

/** Scripts rely on these: a negative answer (not approved, invalid) is not the same as a failure to get one. */
export const EXIT = { success: 0, negative: 1, failure: 2 } as const;

export const JSON_OPTION = ["--json", "print one JSON value on standard output"] as const;

export interface JsonOption {
  json?: boolean;
}

/** Replaces control characters with their names on a terminal, which would act on them. Piped text is unchanged. */
function writeLine(stream: NodeJS.WriteStream, text: string) {
  stream.write(`${stream.isTTY ? withInvisiblesNamed(text.replaceAll("\r\n", "\n")) : text}\n`);
}

/** Progress, warnings and errors go to standard error, which leaves standard output to the result. */
export function inform(text: string) {
  writeLine(process.stderr, text);
}

interface Result {
  /** What `--json` prints. */
  value: unknown;
  /** What a person reads. */
  text: string;
  negative?: boolean;
}

/** Prints a command's one result and sets its exit code. To fail, throw: `main` prints the message and exits with 2. */
export function printResult({ value, text, negative }: Result, { json }: JsonOption = {}) {
  if (json) process.stdout.write(`${JSON.stringify(value)}\n`);
  else writeLine(process.stdout, text);
  process.exitCode = negative ? EXIT.negative : EXIT.success;
}

/** Wraps a command so that a refusal, such as an invalid file, exits 1 (negative) and not 2 (failure). */
export const refusalAsNegative =
  <Args extends unknown[]>(action: (...args: Args) => Promise<void>) =>
  (...args: Args) =>
    action(...args).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      inform(`countersign: ${error.message}`);
      // Commander passes an action its options, and then the command.
      const { json } = args.at(-2) as JsonOption;
      const findings = "faults" in error ? error.faults : undefined;
      if (json) printResult({ value: { error: error.message, findings }, text: "" }, { json });
      process.exitCode = EXIT.negative;
    });
