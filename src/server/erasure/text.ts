// Erases a leaked text wherever a project stores it, whatever it is part of.
import { z } from "zod";
import { replaceInJson, SHORTEST_ERASED } from "@/lib/events/erasure";
import { idField, textField } from "@/lib/fields";
import { LIMITS } from "@/lib/limits";
import type { Context } from "../app";
import { authorize } from "../auth/permissions";
import type { Db } from "../db/client";
import { Prisma } from "../db/generated/client";
import { redactContent } from "../events/erase";
import { name, table } from "../events/sql";
import { write } from "../events/write";
import { eraseVersions, versionsHolding } from "../review/erase";

const MOST_LINES = 100;

export const eraseTextInput = z.object({
  projectId: idField,
  /** Each line is looked for by itself, so that a key of many lines is found however it was wrapped or indented. */
  text: textField("The text", LIMITS.comment)
    .transform((text) => text.split(/[\r\n]/).flatMap((line) => line.trim() || []))
    .refine((lines) => lines.length > 0 && lines.length <= MOST_LINES, `Give 1 to ${MOST_LINES} lines.`)
    .refine(
      (lines) => lines.every((line) => line.length >= SHORTEST_ERASED && !line.includes("\0")),
      `Each line needs at least ${SHORTEST_ERASED} characters of text, or it would match too much.`,
    ),
});
type Input = z.infer<typeof eraseTextInput>;

interface Place {
  table: Prisma.ModelName;
  column: string;
  isJson?: true;
  key?: string;
}

const CONTENT: Place = { table: "Content", column: "json", isJson: true, key: "digest" };

/** Every column outside the log that holds a project's free text. */
const OTHER_PLACES: Place[] = [
  { table: "EngineerEntry", column: "json", isJson: true },
  { table: "Workbench", column: "view", isJson: true },
  { table: "HarnessFile", column: "report", isJson: true },
  { table: "HarnessText", column: "text" },
  { table: "Worktree", column: "summary", isJson: true },
  { table: "Worktree", column: "failure" },
  { table: "AgentToken", column: "name" },
  { table: "Pairing", column: "name" },
  { table: "Webhook", column: "name" },
];

/** The rows that hold any of the lines, each with what it would hold without them. */
async function findIn(db: Db, { projectId, text: lines }: Input, { key = "ctid", isJson, ...place }: Place) {
  const column = name(place.column);
  const written = isJson ? lines.map((line) => JSON.stringify(line).slice(1, -1)) : lines;
  const isOurs =
    place.table === "HarnessFile"
      ? Prisma.sql`"worktreeId" IN (SELECT id FROM "Worktree" WHERE "projectId" = ${projectId})`
      : Prisma.sql`"projectId" = ${projectId}`;
  const rows = await db.$queryRaw<{ key: string; value: string }[]>`
    SELECT ${name(key)}::text AS key, ${column} AS value FROM ${table(place.table)}
    WHERE ${isOurs} AND EXISTS (SELECT FROM unnest(${written}::text[]) line WHERE strpos(${column}, line) > 0)
    FOR UPDATE`;
  return rows.flatMap(({ key, value }) => {
    const json = replaceInJson(isJson ? value : JSON.stringify(value), lines);
    return json === null ? [] : { key, value: isJson ? json : (JSON.parse(json) as string) };
  });
}

async function holdersOf(db: Db, input: Input) {
  const refs = (await findIn(db, input, CONTENT)).map(({ key }) => key);
  return { refs, reviews: await versionsHolding(db, input.projectId, refs) };
}

/** What `eraseText` would do. `texts` counts every stored text that holds it, versions included. */
export async function findText({ app: { db }, actor }: Context, input: Input) {
  await authorize(db, actor, "erase", input.projectId);
  const { refs, reviews } = await holdersOf(db, input);
  let texts = refs.length;
  for (const place of OTHER_PLACES) texts += (await findIn(db, input, place)).length;
  return { texts, versions: reviews.flatMap(({ numbers }) => numbers).length };
}

/** A version goes whole, since nobody may seem to have approved an altered one. Anything else loses only the text. */
export const eraseText = (context: Context, input: Input) =>
  write(context, "erase", input.projectId, async (transaction) => {
    const { db } = transaction;
    for (const { id, numbers } of (await holdersOf(db, input)).reviews) await eraseVersions(transaction, id, numbers);
    for (const place of OTHER_PLACES) {
      for (const { key, value } of await findIn(db, input, place))
        await db.$executeRaw`UPDATE ${table(place.table)} SET ${name(place.column)} = ${value} WHERE ctid = ${key}::tid`;
    }
    const left = await findIn(db, input, CONTENT);
    await redactContent(
      transaction,
      left.map(({ key, value }) => ({ digest: key, json: value })),
    );
  });
