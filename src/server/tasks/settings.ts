import { z } from "zod";
import { idField, lineField } from "@/lib/platform/fields";
import { MAX_COMMAND_LENGTH, MAX_COMMANDS } from "@/lib/tasks/acceptance";
import { projects } from "@/server/identity/areas";
import { write } from "@/server/identity/auth/write";
import { readProject } from "@/server/identity/projects/present";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
import { loadContent } from "@/server/platform/events/contents";

const DEFAULT_IDLE_DAYS = 14;

/** What is left out stays as it is. */
export const settingsInput = z.object({
  projectId: idField,
  acceptanceCommands: z.array(lineField(MAX_COMMAND_LENGTH)).max(MAX_COMMANDS).exactOptional(),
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
