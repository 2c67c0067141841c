import type { Context } from "@/server/platform/context";
import { projects } from "../areas";
import { write } from "../auth/write";

export async function renameProject(context: Context, { projectId, name }: { projectId: string; name: string }) {
  await write(context, "administer", projectId, (transaction) =>
    transaction.execute(projects, projectId, { type: "rename", nameRef: transaction.put(name) }),
  );
}
