import type { z } from "zod";
import { type Launch, launchSchema } from "@/lib/engineer/launch";
import { idField } from "@/lib/fields";
import type { Context } from "../app";
import type { Db } from "../db/client";
import { projects } from "../events/areas";
import { write } from "../events/write";
import { readProject } from "../project/present";
import { announceEngineer } from "./chat";

/** What is left out stays as it is. */
export const settingsInput = launchSchema.partial().extend({ projectId: idField });

export const launchOf = async (db: Db, projectId: string): Promise<Launch> =>
  (await readProject(db, projectId)).engineer ?? { model: null, effort: null };

export async function setEngineerSettings(context: Context, { projectId, ...changes }: z.infer<typeof settingsInput>) {
  await write(context, "administer", projectId, async (transaction) => {
    const launch = { ...(await launchOf(transaction.db, projectId)), ...changes };
    await transaction.execute(projects, projectId, { type: "setEngineer", launch });
  });
  announceEngineer(context.app, projectId);
}
