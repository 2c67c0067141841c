import { pino } from "pino";

/** Standard output is for the operator's own messages, such as the set-up link. */
export const log = pino({ base: null }, process.stderr);
