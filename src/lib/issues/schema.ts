import { z } from "zod";
import { normalize } from "@/lib/platform/markdown/source";
import { type FieldName, MAX_BODY_LENGTH, MAX_TITLE_LENGTH } from "./draft";
import { readRepository } from "./repository";

export const repositoryField = z
  .string()
  .max(300)
  .transform(readRepository)
  .pipe(z.string("Give the repository as owner/name, or as its address."));

export const tooLong = (what: string, limit: number) =>
  `The ${what} is over GitHub's limit of ${limit.toLocaleString("en")} characters.`;

const within = (what: string, limit: number) =>
  z.string().refine((text) => text.length <= limit, {
    error: () => tooLong(what, limit),
    params: { tooLarge: true },
    abort: true,
  });

/** As GitHub would store it, so that what is confirmed is what is published. A first line keeps its indent. */
const tidied = (text: string) =>
  normalize(text)
    .toWellFormed()
    .replaceAll("\0", "\uFFFD")
    .trimEnd()
    .replace(/^\s*\n/, "");

const section = (description: string) =>
  within("issue", MAX_BODY_LENGTH).overwrite(tidied).optional().describe(description);

export const fieldSchemas = {
  title: within("title", MAX_TITLE_LENGTH)
    .overwrite((title) => tidied(title).replace(/\s+/g, " ").trim())
    .describe("One line that names the fault."),
  problem: section("What is wrong, in Markdown."),
  steps: section("The steps that reproduce it."),
  expected: section("What should happen."),
  actual: section("What happens."),
  version: section("The version of the product at fault. Leave it out to have VCM's filled in."),
  affected: section("The harness files or interface areas. Leave it out to list the files that the text names."),
  impact: section("What it costs its users."),
  fix: section("A suggested fix, if you know one."),
  context: section("Anything else, summarised and never copied from private code, files or logs."),
} satisfies Record<FieldName, z.ZodType>;
