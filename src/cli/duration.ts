import { InvalidArgumentError } from "commander";
import parseDuration from "parse-duration";

/** Reads an option such as "90s", "15m" or "1h 30m" into milliseconds, up to `longest`. */
export const durationUpTo = (longest: string) => (text: string) => {
  // The library skips what it cannot read, and takes a bare number for milliseconds.
  const parts = /^\s*(\d+(\.\d+)?\s*[a-z]+\s*)+$/i.test(text) ? text.match(/[\d.]+\s*[a-z]+/gi) : null;
  const milliseconds = Math.round(parseDuration(text) ?? 0);
  if (!parts?.every((part) => parseDuration(part) !== null) || milliseconds < 1) {
    throw new InvalidArgumentError("Give a number and a unit, such as 90s, 15m or 8h.");
  }
  if (milliseconds > (parseDuration(longest) ?? 0)) throw new InvalidArgumentError(`The maximum is ${longest}.`);
  return milliseconds;
};

export const COMMAND_TIMEOUT_OPTION = [
  "--timeout <duration>",
  "kill a command after this long (default: 30m)",
  durationUpTo("24h"),
] as const;
