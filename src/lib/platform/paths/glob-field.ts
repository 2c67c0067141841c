import { z } from "zod";
import { lineField } from "../fields";
import { globsIn, mayBeSeveral } from "./glob-list";

const MAX_GLOBS = 20;

export const globField = lineField(200)
  .refine((glob) => /[^./{},]/.test(glob), "Name a file or a folder. For everything, write **.")
  .refine((glob) => !glob.includes("\\"), "Write paths with forward slashes.")
  .refine((glob) => !glob.startsWith("!"), "A pattern cannot be negated. Name the paths that it should cover.")
  .refine((glob) => /^[^{}]*(?:\{[^{}]*\}[^{}]*)?$/.test(glob), "A pattern can have one whole {…} at most.")
  .refine((glob) => !mayBeSeveral(glob), "Put each path on its own line. For a space within a name, write ?.")
  .refine((glob) => !/\||^\^|\$$/.test(glob), "A pattern is not a regular expression. Put each path on its own line.")
  .refine(
    (glob) => !/^(?:~\/|[a-z]+:\/)|(?:^|[/{,])\.\.(?:$|[/,}])/i.test(glob),
    "Write each path from the top of the repository, without .., ~, a drive or an address.",
  );

export const globListField = z
  .array(lineField(4_000))
  .max(MAX_GLOBS, `List at most ${MAX_GLOBS}.`)
  .transform((lines) => [...new Set(lines.flatMap(globsIn))])
  .pipe(z.array(globField).max(MAX_GLOBS, `List at most ${MAX_GLOBS}.`));
