import { z } from "zod";
import { idField, lineField } from "@/lib/fields";
import { LONGEST_COMMAND, MOST_COMMANDS } from "@/lib/task/acceptance";
import type { Context } from "../app";
import type { Db } from "../db/client";
import { projects } from "../events/areas";
import { loadContent } from "../events/contents";
import { write } from "../events/write";
import { readProject } from "../project/present";

const DEFAULT_IDLE_DAYS = 14;

/** What is left out stays as it is. */
export const settingsInput = z.object({
  projectId: idField,
  acceptanceCommands: z.array(lineField(LONGEST_COMMAND)).max(MOST_COMMANDS).exactOptional(),
  idleDays: z.int().min(1).max(3650).nullable().exactOptional(),
});

export async function settingsOf(db: Db, projectId: string) {
  const { tasks } = await readProject(db, projectId);
  if (!tasks) return { acceptanceCommands: [] as string[], idleDays: DEFAULT_IDLE_DAYS as number | null };
  return {
    acceptanceCommands: await loadContent<string[]>(db, projectId, tasks.acceptanceRef),
    idleDays: tasks.idleDays,
  };
}

export const setSettings = (context: Context, { projectId, ...changes }: z.infer<typeof settingsInput>) =>
  write(context, "administer", projectId, async (transaction) => {
    const { acceptanceCommands, idleDays } = { ...(await settingsOf(transaction.db, projectId)), ...changes };
    const settings = { acceptanceRef: transaction.put([...new Set(acceptanceCommands)]), idleDays };
    await transaction.execute(projects, projectId, { type: "setTaskSettings", settings });
  });
