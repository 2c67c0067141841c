import pino from "pino";
import { describeError } from "./describe-error";

/** Past this backlog lines are dropped: a reader that stalls, or a full disk, must not stop the server. */
const MAX_UNWRITTEN_BYTES = 8_000_000;

// Standard output is for the operator's own messages, such as the set-up link.
const standardError = {
  write: (line: string) => process.stderr.writableLength < MAX_UNWRITTEN_BYTES && process.stderr.write(line),
};
process.stderr.on("error", () => {});

/** Log the error object, alone or as `err`, and never its message, which can quote stored text. */
export const log = pino(
  {
    // In a terminal, a line for each request would scroll the address and the set-up link away.
    level: process.stderr.isTTY ? "warn" : "info",
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: describeError },
  },
  standardError,
);
