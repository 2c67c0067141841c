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
