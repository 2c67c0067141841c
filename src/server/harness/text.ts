import { presentText } from "@/lib/harness/present";
import { Refusal } from "@/lib/platform/refusal";
import { authorize } from "@/server/identity/auth/permissions";
import type { Context } from "@/server/platform/context";
import { mayReadText } from "./readable";
import { readTexts } from "./texts";

interface Input {
  projectId: string;
  path: string;
  digest: string;
}

/** One masked text, as source and rendered. */
export async function getText({ app: { db }, actor }: Context, { projectId, path, digest }: Input) {
  await authorize(db, actor, "read", projectId);
  const text = (await readTexts(db, projectId, [digest])).get(digest);
  if (text === undefined || !(await mayReadText(db, actor, projectId, digest)))
    throw new Refusal("not_found", "This file has changed since. Reload to see it as it is now.");
  return presentText(path, text);
}
