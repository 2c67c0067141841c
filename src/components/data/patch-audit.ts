import type { InfiniteData } from "@tanstack/react-query";
import type { PatchContext } from "./patch";
import type { Outputs } from "./trpc";

export type AuditPage = Outputs["audit"]["list"] & { heardTo?: number };

/** Changes carry rows, not events, so this only notes how far the log goes. An open page then asks for the rest. */
export function patchAudit(list: InfiniteData<AuditPage>, { input, change }: PatchContext<{ projectId: string }>) {
  const [first, ...rest] = list.pages;
  if (input.projectId !== change.projectId || !first || change.to <= (first.heardTo ?? first.readTo)) return list;
  return { ...list, pages: [{ ...first, heardTo: change.to }, ...rest] };
}
