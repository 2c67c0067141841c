import type { z } from "zod";
import { type Launch, launchSchema } from "@/lib/identity/projects/engineer-launch";
import { idField } from "@/lib/platform/fields";
import { projects } from "@/server/identity/areas";
import { write } from "@/server/identity/auth/write";
import { readProject } from "@/server/identity/projects/present";
import type { Context } from "@/server/platform/context";
import type { Db } from "@/server/platform/db/client";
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
