import { readableProjectId } from "@/server/identity/projects/scope";
import type { Context } from "@/server/platform/context";
import { ROW_FIELDS, typedRow } from "@/server/platform/events/area";
import { footprints } from "../areas";

const MAX_LISTED = 300;

/** The latest footprints' tallies by task, which the board uses to show whether work kept to its plan. */
export async function listTallies(context: Context, input: { projectId: string }) {
  const rows = await context.app.db.footprint.findMany({
    where: { projectId: await readableProjectId(context, input) },
    orderBy: { position: "desc" },
    take: MAX_LISTED,
    select: ROW_FIELDS,
  });
  return Object.fromEntries(rows.map((row) => [row.id, typedRow(footprints, row).snapshot.tally]));
}
