import { Refusal } from "@/lib/refusal";

/** Scripts rely on these: a negative answer (not approved, invalid) is not the same as a failure to get one. */
export const EXIT = { success: 0, negative: 1, failure: 2 } as const;

export const JSON_OPTION = ["--json", "print one JSON value on standard output"] as const;

export interface JsonOption {
  json?: boolean;
}

/** Progress, warnings and errors go to standard error, which leaves standard output to the result. */
export function inform(text: string) {
  process.stderr.write(`${text}\n`);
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
  process.stdout.write(`${json ? JSON.stringify(value) : text}\n`);
  process.exitCode = negative ? EXIT.negative : EXIT.success;
}

/** For a command whose refusal, such as of an invalid file, is a negative answer and not a failure. */
export const answering =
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
