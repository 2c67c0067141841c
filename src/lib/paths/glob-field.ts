import { lineField } from "../fields";

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** Each further wildcard multiplies the time that a near miss takes. */
export const isSimpleGlob = (glob: string) =>
  count(glob, /\*\*/g) <= 2 &&
  count(glob.replace(/(?<=^|\/)\*\*(?=\/|$)/g, ""), /\*+/g) <= 2 &&
  count(glob, /\{/g) <= 1;

export const globField = lineField(200)
  .refine((glob) => /[^./]/.test(glob), "Name a file or a folder. For everything, write **.")
  .refine((glob) => !glob.includes("\\"), "Write paths with forward slashes.")
  .refine((glob) => !glob.startsWith("!"), "A pattern cannot be negated. Name the paths that it should cover.")
  .refine((glob) => /^[^{}]*(?:\{[^{}]*\}[^{}]*)*$/.test(glob), "A pattern has a brace without its partner.")
  .refine(isSimpleGlob, "A pattern can have two **, two * and one {…} at most. Split it into several.");
