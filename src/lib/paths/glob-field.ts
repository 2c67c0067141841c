import { lineField } from "../fields";

export const globField = lineField(200)
  .refine((glob) => /[^./{},]/.test(glob), "Name a file or a folder. For everything, write **.")
  .refine((glob) => !glob.includes("\\"), "Write paths with forward slashes.")
  .refine((glob) => !glob.startsWith("!"), "A pattern cannot be negated. Name the paths that it should cover.")
  .refine((glob) => /^[^{}]*(?:\{[^{}]*\}[^{}]*)?$/.test(glob), "A pattern can have one whole {…} at most.");
